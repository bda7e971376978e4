"""An image as an exhibit: where it was seen before, its leads, and where else to look."""
