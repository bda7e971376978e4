"""Remove the snapshots that no page needs any more. Many pages can share one."""

from collections.abc import Collection, Iterable

from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import Q

from verification.audit import snapshots
from verification.audit.remains import unless_backing_up
from verification.audit.trail import record
from verification.checks.models import Check, SpareSnapshot, StoredPage
from verification.checks.models.page import SNAPSHOTS

AT_A_TIME = 500


def mark_spare(digests: Iterable[str]) -> None:
    """A worker will remove those that no page names by then."""
    SpareSnapshot.objects.bulk_create(map(SpareSnapshot, sorted({*digests})), ignore_conflicts=True)


def let_go(digests: Collection[str]) -> None:
    """Call it in the transaction that takes them from their pages."""
    mark_spare(digests)
    transaction.on_commit(lambda: remove_spare(digests), robust=True)


def remove_spare(only: Collection[str] | None = None) -> None:
    """Waits for a moment when no check runs: one may have stored a page and not named it yet."""
    if not SpareSnapshot.objects.exists():
        return
    with unless_backing_up() as may_remove, transaction.atomic():
        if not may_remove or Check.objects.filter(status=Check.Status.RUNNING).exists():
            return
        waiting = SpareSnapshot.objects.select_for_update(skip_locked=True)
        waiting = waiting if only is None else waiting.filter(pk__in=only)
        digests = set(waiting.values_list("pk", flat=True)[:AT_A_TIME])
        named = Q(*((f"{column}__in", digests) for column in SNAPSHOTS), _connector=Q.OR)
        needed = StoredPage.objects.filter(named).values_list(*SNAPSHOTS)
        uploads = Check.objects.filter(upload__in=digests).values_list("upload")
        spare = sorted(digests.difference(*needed, *uploads))
        SpareSnapshot.objects.filter(pk__in=digests).delete()
        if spare:
            record(snapshots.REMOVED, actor=None, facts={"removed": spare})
        for digest in spare:  # after a crash here they are still waiting, and are recorded later
            default_storage.delete(snapshots.file_name(digest))
