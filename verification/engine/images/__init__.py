"""Images: decoding them, reading their text, what they say of themselves, and their hashes."""
