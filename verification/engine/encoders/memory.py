"""Keep freed memory from piling up in the process. Only glibc has these calls, and needs them."""

import ctypes

_C = ctypes.CDLL(None)
_IS_GLIBC = hasattr(_C, "malloc_trim")
_MOST_ARENAS = -8  # M_ARENA_MAX in malloc.h


def share_freed_memory() -> None:
    """Let any thread reuse what another has freed. Call it before threads are started."""
    if _IS_GLIBC:
        _C.mallopt(_MOST_ARENAS, 1)


def release_memory() -> None:
    """Loading an encoder or running a check frees much that the process would otherwise keep."""
    if _IS_GLIBC:
        _C.malloc_trim(0)
