"""The engine: plain Python, with no Django and no database."""
