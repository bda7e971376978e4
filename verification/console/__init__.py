"""The admin's screens and commands: models, data sets, training, providers and the dashboard."""
