"""From files to entries: what a row or a document is, and how it is stored."""
