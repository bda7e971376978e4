"""Pages as they were served, compressed and addressed by their SHA-256."""

import hashlib
from collections.abc import Iterable, Iterator
from contextlib import suppress

import zstandard
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from verification.audit.models import ErasedSnapshot

FOLDER = "snapshots"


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
    compressor = zstandard.ZstdCompressor(level=1)
    for digest, body in named:
        if digest not in erased and not default_storage.exists(file_name(digest)):
            default_storage.save(file_name(digest), ContentFile(compressor.compress(body)))
    return digests


def load(digest: str) -> bytes | None:
    """The body, or None if it is erased, missing or altered."""
    try:
        with default_storage.open(file_name(digest)) as file:
            stream = zstandard.ZstdDecompressor().decompressobj()
            body = stream.decompress(file.read())
    except (FileNotFoundError, zstandard.ZstdError):
        return None
    return body if stream.eof and not stream.unused_data and digest_of(body) == digest else None


def load_many(digests: Iterable[str]) -> dict[str, bytes]:
    """The bodies that `load` finds, by digest."""
    return {digest: body for digest in set(digests) if (body := load(digest)) is not None}


def stored_digests() -> Iterator[str]:
    with suppress(FileNotFoundError):
        for folder in default_storage.listdir(FOLDER)[0]:
            names = default_storage.listdir(f"{FOLDER}/{folder}")[1]
            yield from (name.removesuffix(".zst") for name in names if name.endswith(".zst"))
