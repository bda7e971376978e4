"""Submit, run, store and show a check."""
