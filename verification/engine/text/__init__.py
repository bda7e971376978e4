"""Language, normalising, sentences, names and quantities."""
