"""From the stances of origins to a verdict."""
