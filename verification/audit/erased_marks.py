"""Keyed hashes of what was erased, by which the desk declines to store it again."""

from collections.abc import Iterable, Sequence

from django.utils.crypto import salted_hmac

from verification.audit.models import ErasedSnapshot
from verification.engine.retrieval.urls import page_key


def erasure_marks(urls: Iterable[str | None], texts: Iterable[str]) -> set[str]:
    """Keyed, so that the database alone confirms no guess at what was erased."""
    known_by = [
        *(f"address {page_key(url)}" for url in urls if url),
        *(f"words {' '.join(text.casefold().split())}" for text in texts),
    ]
    return {
        salted_hmac("erased", name.encode(errors="replace"), algorithm="sha256").hexdigest()
        for name in known_by
    }


def bar(marks: Iterable[str]) -> None:
    ErasedSnapshot.objects.bulk_create(map(ErasedSnapshot, sorted(marks)), ignore_conflicts=True)


def are_barred(marks: Sequence[set[str]]) -> list[bool]:
    """For each thing, whether one of its marks is that of something erased."""
    barred = ErasedSnapshot.objects.in_bulk(set().union(*marks))
    return [not own.isdisjoint(barred) for own in marks]
