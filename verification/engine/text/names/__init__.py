"""Find the people, places and organisations that a text names, and match them."""
