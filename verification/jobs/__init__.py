"""Background work: the leased row, the retry rule, the sweep and progress."""
