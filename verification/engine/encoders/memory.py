"""Hand freed memory back to the system."""

import ctypes

_TRIM = getattr(ctypes.CDLL(None), "malloc_trim", None)  # only glibc has it, and needs it


def release_memory() -> None:
    """Loading an encoder or running a check frees much that the process would otherwise keep."""
    if _TRIM:
        _TRIM(0)
