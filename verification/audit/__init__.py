"""The append-only trail and page snapshots."""
