"""The admin's screens, one module a subject."""
