"""What a claim is, whether it can be checked, and which claims an article makes."""
