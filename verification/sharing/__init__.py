"""An author shares a draft, and whoever starts the same claim is told who is on it."""
