"""Model versions, data sets, training runs and promotion."""
