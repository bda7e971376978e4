"""The fact-checking domain: a plain engine, and the Django apps that use it."""
