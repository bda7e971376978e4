"""The screens that draw on several apps: a check with its review, and the trail."""
