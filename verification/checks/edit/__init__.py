"""What people change about a check: claims, corrections, evidence, versions and erasure."""
