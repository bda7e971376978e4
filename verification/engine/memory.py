"""Keep freed memory from piling up in a process. Only glibc has these calls, and needs them."""

import ctypes
import mmap
from pathlib import Path

_C = ctypes.CDLL(None)
_IS_GLIBC = hasattr(_C, "malloc_trim")
_TRIM_THRESHOLD, _MMAP_THRESHOLD, _ARENA_MAX = -1, -3, -8  # as in malloc.h
_LARGEST_REUSED = 32 << 20  # bytes of one block, and the most that glibc allows
_CHECK_BYTES = 120_000_000  # what a usual check needs for a moment
_after_release = 0


def share_freed_memory() -> None:
    """Let any thread reuse what another has freed. Call it before threads are started."""
    if _IS_GLIBC:
        _C.mallopt(_ARENA_MAX, 1)
        _C.mallopt(_MMAP_THRESHOLD, _LARGEST_REUSED)
        _C.mallopt(_TRIM_THRESHOLD, _CHECK_BYTES)


def release_memory() -> None:
    """Hand back all that is free. Taking it from the system again is slow."""
    global _after_release
    if _IS_GLIBC:
        _C.malloc_trim(0)
        _after_release = _resident()


def release_surplus() -> None:
    """The same, but only once the process holds more than the next check could reuse."""
    if has_grown_by(_CHECK_BYTES):
        release_memory()


def has_grown_by(size: int) -> bool:
    """In bytes, since memory was last handed back."""
    return _IS_GLIBC and _resident() > _after_release + size


def _resident() -> int:
    return int(Path("/proc/self/statm").read_bytes().split()[1]) * mmap.PAGESIZE
