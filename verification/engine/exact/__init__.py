"""Checks that need no guessing: quotes, table cells and arithmetic. Each shows its working."""
