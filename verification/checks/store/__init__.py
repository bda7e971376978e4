"""Keep each stage's results in rows, with their entries in the trail."""
