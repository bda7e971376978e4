"""Check that the trail and the snapshots are as they were written."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from django.db import DatabaseError

from verification.audit import snapshots
from verification.audit.erasure import ERASED, ERASING
from verification.audit.hashes import hash_payload, seal_head, sign_entry
from verification.audit.head_file import published_head
from verification.audit.models import Head, TrailEntry
from verification.audit.trail import searched_columns

BATCH = 1000
# What reading a row can raise once someone has put a value of the wrong type in it.
UNREADABLE = (AttributeError, DatabaseError, TypeError, ValueError)


@dataclass
class TrailReport:
    faults: list[str] = field(default_factory=list)
    entries: int = 0
    snapshots: int = 0
    signature: str = ""  # of the last entry


@dataclass
class _Expected:
    """What the entries say should be there, and what they say was erased."""

    snapshots: dict[str, int] = field(default_factory=dict)
    erased_snapshots: set[str] = field(default_factory=set)
    absent_payloads: set[int] = field(default_factory=set)


def verify_trail() -> TrailReport:
    """Safe while the desk is at work: heads are read first, and the trail only grows past them."""
    report, expected = TrailReport(), _Expected()
    report.faults += _head_faults()
    last, linked = 0, True
    for number, entry in _entries():
        if number > last + 1:
            report.faults.append(_missing(last + 1, number - 1))
            linked = False
        report.entries, last = report.entries + 1, number
        if entry is None or not _is_authentic(entry):
            report.faults.append(f"Entry {number} has been altered or moved.")
            linked = False
            continue
        if linked and entry.content["previous"] != report.signature:
            report.faults.append(f"Entry {number} does not follow the entry before it.")
        report.signature, linked = entry.signature, True
        report.faults += _payload_faults(entry, expected)
        _note_snapshots(entry, expected)
    report.faults += [
        f"The payload of entry {number} is gone, and no erasure is recorded."
        for number in sorted(expected.absent_payloads)
    ]
    stored = set(snapshots.stored_digests())
    faults = dict(_snapshot_faults(stored, expected))
    for digest in _removed_after(last):
        faults.pop(digest, None)
    report.faults += faults.values()
    report.snapshots = len(stored)
    return report


def _head_faults() -> Iterator[str]:
    published = published_head()
    head = Head.objects.first()
    last = TrailEntry.objects.values_list("number", flat=True).last() or 0
    heads = {"in file storage": published} if published else {}
    if head and head.number:
        heads["in the database"] = head.number, head.seal
    for place, (number, seal) in heads.items():
        signature = TrailEntry.objects.filter(pk=number).values_list("signature", flat=True).first()
        if number > last:
            yield f"The trail is cut off: it ends at {last}, and its head {place} says {number}."
        elif signature is not None and seal != seal_head(number, signature):
            yield f"The trail's head {place} does not match entry {number}."
    if last and published_head() is None:
        yield "The trail's head in file storage is missing, so a cut-off tail would not show."
    if last and not Head.objects.filter(number__gte=last).exists():
        yield "The trail's head in the database is missing, or entries were added behind its back."


def _entries() -> Iterator[tuple[int, TrailEntry | None]]:
    """Every row in order, with None for one that cannot be read."""
    rows = TrailEntry.objects.select_related("payload")
    remaining = numbered = TrailEntry.objects.values_list("number", flat=True)
    while numbers := list(remaining[:BATCH]):
        found = {}
        try:
            found = {row.number: row for row in rows.filter(pk__range=(numbers[0], numbers[-1]))}
        except UNREADABLE:
            for number in numbers:
                with suppress(*UNREADABLE):
                    found[number] = rows.get(pk=number)
        yield from ((number, found.get(number)) for number in numbers)
        remaining = numbered.filter(number__gt=numbers[-1])


def _is_authentic(entry: TrailEntry) -> bool:
    with suppress(*UNREADABLE):
        signed = isinstance(entry.text, str) and entry.signature == sign_entry(entry.text)
        return signed and searched_columns(entry).items() <= entry.content.items()
    return False


def _payload_faults(entry: TrailEntry, expected: _Expected) -> Iterator[str]:
    if hasattr(entry, "payload"):
        if hash_payload(entry.payload.salt, entry.payload.text) != entry.content["payload"]:
            yield f"The payload of entry {entry.number} has been altered."
    elif entry.content["payload"]:
        expected.absent_payloads.add(entry.number)
    if entry.action in ERASING:
        expected.absent_payloads.difference_update(entry.facts["entries"])


def _note_snapshots(entry: TrailEntry, expected: _Expected) -> None:
    if entry.action == ERASED:
        expected.erased_snapshots.update(entry.snapshots)
    elif entry.action == snapshots.REMOVED:  # a later entry may bring one back
        for digest in entry.facts["removed"]:
            expected.snapshots.pop(digest, None)
    else:
        for digest in entry.snapshots:
            expected.snapshots.setdefault(digest, entry.number)


def _snapshot_faults(stored: set[str], expected: _Expected) -> Iterator[tuple[str, str]]:
    for digest in sorted(expected.snapshots.keys() - stored - expected.erased_snapshots):
        yield digest, f"Snapshot {digest} of entry {expected.snapshots[digest]} is missing."
    for digest in sorted(stored & expected.erased_snapshots):
        yield digest, f"Snapshot {digest} was erased and is still stored. A worker removes it."
    for digest in sorted(stored - expected.erased_snapshots):
        if snapshots.load(digest) is None:
            yield digest, f"Snapshot {digest} has been altered."


def _removed_after(number: int) -> Iterator[str]:
    """The snapshots that were lawfully removed while they were being verified."""
    later = TrailEntry.objects.filter(number__gt=number, action__in=[ERASED, snapshots.REMOVED])
    for entry in filter(_is_authentic, later):
        yield from (*entry.snapshots, *entry.facts.get("removed", ()))


def _missing(first: int, last: int) -> str:
    if first == last:
        return f"Entry {first} has been removed."
    return f"Entries {first} to {last} have been removed."
