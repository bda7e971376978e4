"""What an import changes in the library, and how that is undone.

Undoing an import leaves each entry as the other imports would have made it, in whichever order
imports are undone.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction
from django.utils import timezone

from verification.accounts.models import User
from verification.audit.trail import record
from verification.library.entries import index, key_of, store
from verification.library.importing.corrected import corrected_fact_checks
from verification.library.models import Entry, Import, Repeat

CORRECTABLE = (
    *("rating", "published", "date_as_written", "byline", "url", "title"),
    *("summary", "publisher", "claimant", "source_id"),
)
_FIELDS = {field.name: field for field in Entry._meta.fields}
_UNSET = {name: _FIELDS[name].get_default() for name in CORRECTABLE}
_MATCHED_BY = {"title", "summary", "url", "source_id"}  # besides the claim
_BATCH = 1000


def merge(entries: Sequence[Entry], job: Import) -> Counter[str]:
    """Count each entry as `added`, `updated` or `known`. Within one import its first row counts.

    A field that is left empty keeps the value that it has.
    """
    fresh = {entry.key: entry for entry in reversed(entries)}
    held = list(Entry.objects.filter(key__in=fresh).select_for_update().order_by("pk"))
    again = set(job.repeats.filter(entry__in=held).values_list("entry", flat=True))
    pairs = [(old, fresh.pop(old.key)) for old in held]
    repeats = _repeat([(o, n) for o, n in pairs if o.job_id != job.pk and o.pk not in again], job)
    pairs = corrected_fact_checks(fresh.values(), job)
    repeats += _repeat([(old, fresh.pop(new.key)) for old, new in pairs], job)
    for entry in fresh.values():
        entry.job = job
    store(reversed(fresh.values()))
    updated = sum(bool(repeat.replaced) for repeat in repeats)
    return Counter(added=len(fresh), updated=updated, known=len(entries) - len(fresh) - updated)


def _repeat(pairs: Sequence[tuple[Entry, Entry]], job: Import) -> list[Repeat]:
    """Give each held entry the details of the row that brought it again."""
    repeats = []
    for old, new in pairs:
        given = {name: value for name in CORRECTABLE if (value := getattr(new, name))}
        repeats.append(Repeat(job=job, entry=old, given=[*given], replaced=_set(old, given)))
    return Repeat.objects.bulk_create(repeats)


def may_remove_too_much(job: Import) -> bool:
    """Whether a later import may have brought the same entries, without a record of which."""
    later = Import.objects.filter(purpose=job.purpose, pk__gt=job.pk, undone_at=None)
    return later.filter(has_repeats_on_record=False).exclude(known=0, updated=0).exists()


def undo(job: Import, editor: User) -> Counter[str]:
    """Count entries as `removed`, `restored`, `shared` with a later import, or kept `samples`.

    It works in batches, so that running checks can write in between. Each is in the trail.
    """
    total: Counter[str] = Counter()
    for rows, entry_id in ((job.entries, "pk"), (job.repeats, "entry")):
        while batch := list(rows.values_list(entry_id, flat=True)[:_BATCH]):
            with transaction.atomic():
                counts = _undo_batch(job, batch)
                record("library.import_undone", actor=editor, facts={"import": job.pk, **counts})
            total += counts
    Import.objects.filter(pk=job.pk, undone_at=None).update(undone_at=timezone.now())
    return total


def _undo_batch(job: Import, pks: Sequence[int]) -> Counter[str]:
    entries = list(Entry.objects.filter(pk__in=pks).select_for_update().order_by("pk"))
    repeats = defaultdict(list)
    for repeat in Repeat.objects.filter(entry__in=pks).order_by("pk"):
        repeats[repeat.entry_id].append(repeat)
    done, spent, owners = defaultdict(list), [], defaultdict(list)
    for entry in entries:
        later = repeats[entry.pk]
        jobs = [repeat.job_id for repeat in later]
        if job.pk in jobs:
            own, *later = later[jobs.index(job.pk) :]
            spent.append(own.pk)
            if _set(entry, _pass_on(own.replaced, later)):
                done["restored"].append(entry.pk)
        elif entry.job_id != job.pk:
            continue  # a second click has undone it meanwhile
        elif later:
            heir, *later = later  # which now counts as the import that added it
            unset = {name: value for name, value in _UNSET.items() if name not in heir.given}
            _set(entry, _pass_on(unset, later))
            spent.append(heir.pk)
            owners[heir.job_id].append(entry.pk)
            done["shared"].append(entry.pk)
        else:
            done["samples" if entry.kind == Entry.Kind.SAMPLE else "removed"].append(entry.pk)
    for owner, owned in (*owners.items(), (None, done["samples"])):
        Entry.objects.filter(pk__in=owned).update(job=owner)
    Repeat.objects.filter(pk__in=spent).delete()
    Entry.objects.filter(pk__in=done["removed"]).only("pk").delete()
    return Counter({outcome: len(found) for outcome, found in done.items() if found})


def _pass_on(earlier: Mapping[str, Any], later: Sequence[Repeat]) -> dict[str, Any]:
    """The values to restore now. One that a later import also gave is left for its undoing."""
    left = dict(earlier)
    for repeat in later:
        if passed := {name: left.pop(name) for name in repeat.given if name in left}:
            repeat.replaced |= passed
            repeat.save(update_fields=["replaced"])
    return left


def _set(entry: Entry, values: Mapping[str, Any]) -> dict[str, Any]:
    """Store the values, and give the earlier values of the fields that this changes."""
    values = {name: _FIELDS[name].to_python(value) for name, value in values.items()}
    earlier = {name: old for name in values if (old := getattr(entry, name)) != values[name]}
    if earlier:
        for name in earlier:
            setattr(entry, name, values[name])
        index(entry)
        if entry.kind == Entry.Kind.FACT_CHECK:
            entry.awaits_fingerprint |= not _MATCHED_BY.isdisjoint(earlier)
            if not Entry.objects.filter(key=(key := key_of(entry))).exists():
                entry.key = key
        entry.save(update_fields=[*earlier, "key", "byline_key", "terms", "awaits_fingerprint"])
    return earlier
