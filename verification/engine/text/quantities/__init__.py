"""Read figures and dates, and compare a claim's with a passage's."""
