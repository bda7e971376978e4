"""Roles, the first run and API tokens."""
