"""Make entries, store each once, and remove them."""

import hashlib
from collections.abc import Iterable
from itertools import islice
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from verification.accounts.models import User
from verification.audit.trail import record
from verification.engine.retrieval.urls import page_key
from verification.engine.text.language import detect_language
from verification.engine.text.normalise import normalise
from verification.library.bylines import byline_key
from verification.library.fulltext import terms_of
from verification.library.models import Entry, Fingerprint

MAX_TEXT = 1_000_000  # characters
MAX_CLAIM = 5_000
_BATCH = 5_000


def new_document(text: str, language: str = "", byline: str = "", **fields: Any) -> Entry:
    text = "\n".join(filter(None, map(str.strip, text.replace("\xa0", " ").splitlines())))
    entry = Entry(kind=Entry.Kind.DOCUMENT, text=text, byline=byline[:200], **fields)
    return _finished(entry, language)


def new_fact_check(claim: str, language: str = "", **fields: Any) -> Entry:
    entry = Entry(kind=Entry.Kind.FACT_CHECK, text=claim, awaits_fingerprint=True, **fields)
    return _finished(entry, language)


def _finished(entry: Entry, language: str) -> Entry:
    entry.key = key_of(entry)
    entry.language = language or detect_language(f"{entry.title}\n{entry.text}")
    index(entry)
    return entry


def key_of(entry: Entry) -> str:
    identity = normalise(entry.text)
    if entry.kind == Entry.Kind.FACT_CHECK:
        # One claim may have been checked several times. A link tells those apart across formats.
        which = (
            entry.check_id
            or (entry.url and page_key(entry.url))
            or entry.source_id
            or normalise(f"{entry.publisher} {entry.title} {entry.claimant} {entry.published}")
        )
        identity = f"{which}\n{identity}"
    return hashlib.sha256(identity.encode()).hexdigest()[:32]


def index(entry: Entry) -> None:
    """Set the fields by which it is found."""
    entry.byline_key = byline_key(entry.byline) if entry.byline else ""
    parts = (entry.title, entry.text, entry.summary, entry.byline, entry.claimant, entry.publisher)
    entry.terms = terms_of("\n".join(parts), entry.language)


def store(entries: Iterable[Entry]) -> None:
    """One that is already there stays as it is."""
    Entry.objects.bulk_create(entries, ignore_conflicts=True)


def remove(entries: QuerySet[Entry], actor: User | None, name: str) -> int:
    """In batches, so that running checks can write in between. Each batch is in the trail."""
    pks = iter(list(entries.values_list("pk", flat=True)))
    removed = 0
    while batch := list(islice(pks, _BATCH)):
        with transaction.atomic():
            Fingerprint.objects.filter(entry__in=batch).delete()
            Entry.objects.filter(pk__in=batch).only("pk").delete()
            facts = {"entries": len(batch), "first": min(batch), "last": max(batch)}
            record("library.removed", actor=actor, facts=facts, payload={"name": name})
        removed += len(batch)
    return removed
