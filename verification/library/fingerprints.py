"""Keep each process's matching index in step with the fact-checks in the database."""

import threading

from django.db import transaction
from django.db.models import Max, QuerySet

from verification.engine.encoders.inference import Encoders
from verification.engine.matching.fact_checks import FactCheck
from verification.engine.matching.index import Index, Packed, pack
from verification.library.models import Entry, Fingerprint

_BATCH = 128


def as_fact_check(entry: Entry) -> FactCheck:
    return FactCheck(
        claim=entry.text,
        language=entry.language,
        title=entry.title,
        summary=entry.summary,
        address="" if entry.check_id else entry.url or entry.source_id,
    )


def waiting() -> QuerySet[Entry]:
    return Entry.objects.filter(awaits_fingerprint=True)


def take(encoders: Encoders, entries: QuerySet[Entry], most: int = _BATCH) -> int:
    """Fingerprint the next few of these waiting entries, and say how many."""
    batch = list(entries.order_by("pk")[:most])
    if not batch:
        return 0
    packed = pack(list(map(as_fact_check, batch)), encoders)
    with transaction.atomic():
        # Meanwhile one may have been removed, or taken by another process.
        chosen = waiting().filter(pk__in=[entry.pk for entry in batch])
        still = set(chosen.select_for_update().order_by("pk").values_list("pk", flat=True))
        Fingerprint.objects.filter(entry__in=still).delete()  # of entries that were corrected
        Fingerprint.objects.bulk_create(
            Fingerprint(entry=entry, terms=one.terms, vector=one.vector)
            for entry, one in zip(batch, packed, strict=True)
            if entry.pk in still
        )
        chosen.update(awaits_fingerprint=False)
    return len(batch)


class _Loaded:
    """Ids only grow, so the count and the last id show whether any row has come or gone."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self.forget()

    def forget(self) -> None:
        self._index: Index | None = None
        self._last = 0

    def current(self) -> Index | None:
        with self._lock:
            count = Fingerprint.objects.count()
            last = Fingerprint.objects.aggregate(last=Max("pk"))["last"] or 0
            held = len(self._index.ids) if self._index else 0
            if (count, last) != (held, self._last):
                rows = Fingerprint.objects.filter(pk__lte=last).order_by("pk")
                if held + rows.filter(pk__gt=self._last).count() != count:
                    self.forget()
                self._extend(rows.filter(pk__gt=self._last))
                self._last = last
            return self._index

    def _extend(self, rows: QuerySet[Fingerprint]) -> None:
        if found := list(rows.values_list("entry", "terms", "vector")):
            packed = [Packed(bytes(terms), bytes(vector)) for _, terms, vector in found]
            self._index = Index([entry for entry, _, _ in found], packed, self._index)


loaded = _Loaded()
