"""The paper's way of finding promotional writing."""
