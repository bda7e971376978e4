"""Rank and label pages by how much they help to check a claim."""
