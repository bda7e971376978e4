"""Tasks, recipes, training, metrics and model files."""
