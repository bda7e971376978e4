"""Run a check in a worker, and replay a finished one."""
