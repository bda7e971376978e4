"""Background work: the leased row, retries, the sweep and progress."""
