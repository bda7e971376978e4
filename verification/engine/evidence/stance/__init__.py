"""Whether a passage supports a claim, refutes it, or does neither."""
