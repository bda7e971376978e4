"""Time each feature through each interface that offers it, at a usual size and at ten times it."""
