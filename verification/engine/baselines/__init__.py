"""The papers' own recipes, kept for comparison."""
