"""Passages, page usefulness, stance, origins and the verdict."""
