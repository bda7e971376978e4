"""Recognise a fact-check whose link, id or date has been corrected, so that its key is new.

One claim may also have been checked twice, and overwriting the wrong fact-check is worse than
holding one too many. So a row is a correction only if it fits exactly one held entry.
"""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import Exists, OuterRef

from verification.engine.retrieval.urls import site_of
from verification.library.models import OPENING, OPENING_LENGTH, Entry, Import

_DETAILS = ("url", "source_id", "title", "published", "claimant", "publisher", "rating")
_MOST_CHECKS = 100  # of one claim; among more, no correction is looked for


def corrected_fact_checks(rows: Iterable[Entry], job: Import) -> list[tuple[Entry, Entry]]:
    """Pairs of a held entry and the row that corrects it. This import has met none of them yet."""
    rows = [row for row in rows if row.kind == Entry.Kind.FACT_CHECK]
    found = (
        Entry.objects.alias(opening=OPENING)
        .filter(opening__in={row.text[:OPENING_LENGTH] for row in rows})
        .exclude(job=job)
        .exclude(Exists(job.repeats.filter(entry=OuterRef("pk"))))
    )
    held = defaultdict(list)
    for entry in found.select_for_update().order_by("pk"):
        if entry.kind == Entry.Kind.FACT_CHECK and not entry.check_id:
            held[entry.text].append(entry)
    pairs: list[tuple[Entry, Entry]] = []
    for row in rows:
        rivals = held[row.text] if len(held[row.text]) <= _MOST_CHECKS else []
        if len(fitting := [old for old in rivals if _corrects(row, old)]) == 1:
            rivals.remove(fitting[0])
            pairs.append((fitting[0], row))
    return pairs


def _corrects(new: Entry, old: Entry) -> bool:
    changed = {name for name in _DETAILS if getattr(new, name) != getattr(old, name)}
    kept = {name for name in _DETAILS if name not in changed and getattr(old, name)}
    if new.publisher and old.publisher and "publisher" in changed:
        return False
    has_moved = new.url and old.url and site_of(new.url) != site_of(old.url)
    if has_moved and not kept & {"source_id", "publisher", "title"}:
        return False
    return "source_id" in kept or {"title", "published"} <= kept or len(changed) == 1
