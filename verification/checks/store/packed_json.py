"""The engine's values as compressed JSON, for columns that are only ever read whole."""

import zlib
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

from pydantic import TypeAdapter

T = TypeVar("T")


# Building an adapter takes milliseconds, so each is built once.
adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def pack(kind: type[T], value: T) -> bytes:
    return zlib.compress(adapter(kind).dump_json(value))


def unpack(kind: type[T], packed: bytes | memoryview) -> T:
    return cast(T, adapter(kind).validate_json(zlib.decompress(packed)))


def as_json(kind: type[T], value: T) -> Any:
    """The value as plain lists and dictionaries."""
    return adapter(kind).dump_python(value, mode="json")
