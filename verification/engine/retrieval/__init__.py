"""Queries, search providers, the guarded fetcher and extraction."""
