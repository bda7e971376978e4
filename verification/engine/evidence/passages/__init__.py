"""Label the passages of a page as useful or not."""
