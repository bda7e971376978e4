"""A check's result for people and programs: words, charts, JSON and the terminal."""
