"""Checked before? Find the earlier fact-checks that are about the same claim."""
