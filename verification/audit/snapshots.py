"""Pages as they were served, compressed and addressed by their SHA-256."""

import hashlib
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Protocol, cast

import zstandard
from django.core.files.storage import default_storage

from verification.audit.models import ErasedSnapshot

FOLDER = "snapshots"
_LEVEL = 6  # level 12 takes six times as long, to save another 3%
REMOVED = "snapshots.removed"  # the action that lists those which no check needs any more


class BulkStorage(Protocol):
    """What the desk's storages add to Django's, so that fifty pages are not fifty queries."""

    def add_many(self, contents: Mapping[str, bytes]) -> None: ...

    def read_many(self, names: Collection[str]) -> dict[str, bytes]: ...


_storage = cast(BulkStorage, default_storage)


def digest_of(body: bytes) -> str:
    return hashlib.sha256(body).hexdigest()


def file_name(digest: str) -> str:
    return f"{FOLDER}/{digest[:2]}/{digest}.zst"


def keep(body: bytes) -> str:
    return keep_many([body])[0]


def keep_many(bodies: Iterable[bytes]) -> list[str]:
    """Store the bodies and give their digests, in order. Call it outside a transaction."""
    named = [(digest_of(body), body) for body in bodies]
    digests = [digest for digest, _body in named]
    erased = ErasedSnapshot.objects.in_bulk(digests)
    compress = zstandard.ZstdCompressor(level=_LEVEL).compress
    _storage.add_many(
        {file_name(digest): compress(body) for digest, body in named if digest not in erased}
    )
    return digests


def load(digest: str) -> bytes | None:
    return load_many([digest]).get(digest)


def load_many(digests: Iterable[str]) -> dict[str, bytes]:
    """The bodies by digest, without those that are erased, missing or altered."""
    wanted = {file_name(digest): digest for digest in digests}
    decompressor, bodies = zstandard.ZstdDecompressor(), {}
    for name, compressed in _storage.read_many(wanted).items():
        with suppress(zstandard.ZstdError):
            stream = decompressor.decompressobj()
            body = stream.decompress(compressed)
            if stream.eof and not stream.unused_data and digest_of(body) == wanted[name]:
                bodies[wanted[name]] = body
    return bodies


def stored_digests() -> Iterator[str]:
    with suppress(FileNotFoundError):
        for folder in default_storage.listdir(FOLDER)[0]:
            names = default_storage.listdir(f"{FOLDER}/{folder}")[1]
            yield from (name.removesuffix(".zst") for name in names if name.endswith(".zst"))
