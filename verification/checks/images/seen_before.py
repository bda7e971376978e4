"""Where else the desk holds a picture. It is asked afresh for each reader, so nothing is stored."""

from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from django.db.models import Aggregate, Exists, OuterRef, QuerySet, TextField

from verification.accounts.models import User
from verification.checks.access import in_charge
from verification.checks.models import Check, StoredPage
from verification.checks.store.page_rows import load_articles
from verification.engine.images.likeness import are_one, nearest, say_different_things
from verification.library.models import Entry, Scan

_CANDIDATES = 60  # of the nearest hashes, among pages and in the library each


@dataclass(frozen=True)
class Sighting:
    check: Check | None = None
    entry: Entry | None = None


def seen_before(page: StoredPage, reader: User | None) -> list[Sighting]:
    """Earlier checks that the reader may see, oldest first, and then entries of the library.

    No reader means the operator at the command line.
    """
    if not page.image_hash:
        return []
    own = page.in_check.first_version()
    since = page.fetched_at if page.claim_id and page.fetched_at else own.created_at
    checks = Check.objects.visible_to(reader) if reader else Check.objects.all()
    wanted = checks.filter(pk=OuterRef("in_check"), created_at__lt=since)
    pages = StoredPage.objects.filter(
        Exists(wanted.exclude(next_version__state=Check.State.SIGNED_OFF))
    )
    rows = [
        row
        for row in pages_like(page, pages)
        if row.in_check.first_version() != own and (not reader or _may_see(reader, row))
    ]
    texts = {pk: article.text for pk, article in load_articles([page, *rows]).items()}
    is_other = cache(partial(say_different_things, texts.get(page.pk, "")))
    earlier = {row.in_check for row in rows if not is_other(texts.get(row.pk, ""))}
    return [
        *(Sighting(check=check) for check in sorted(earlier, key=lambda c: c.created_at)),
        *(Sighting(entry=entry) for entry in entries_like(page) if not is_other(entry.text)),
    ]


def pages_like(page: StoredPage, among: QuerySet[StoredPage]) -> list[StoredPage]:
    if not (traits := page.traits):
        return []
    near = _near(page.image_hash, StoredPage.objects.all())
    # Asked on its own, or the database would walk through all the checks that one may see.
    rows = StoredPage.objects.filter(image_hash__in=near).only("packed_traits").order_by()
    same = [row.pk for row in rows if row.traits and are_one(row.traits.detail, traits.detail)]
    return list(among.filter(pk__in=same).select_related("in_check__author", "claim"))


def entries_like(page: StoredPage) -> list[Entry]:
    if not (traits := page.traits):
        return []
    scans = Scan.objects.filter(image_hash__in=_near(page.image_hash, Scan.objects.all()))
    same = [pk for pk, other in scans.values_list("pk", "detail") if are_one(other, traits.detail)]
    return list(Entry.objects.filter(pk__in=same).order_by("pk"))


def _may_see(reader: User, page: StoredPage) -> bool:
    is_withheld = page.confidential or bool(page.claim and page.claim.retired)
    return not is_withheld or in_charge(reader, page.in_check)


def _near(wanted: str, rows: QuerySet[StoredPage] | QuerySet[Scan]) -> list[str]:
    hashes = rows.filter(image_hash__gt="").aggregate(all=_Joined("image_hash"))["all"]
    return nearest(wanted, hashes or "", _CANDIDATES)


class _Joined(Aggregate):
    """One string comes out of the database many times faster than 100,000 rows."""

    function = "STRING_AGG"
    template = "%(function)s(%(expressions)s, '')"
    output_field = TextField()

    def as_sqlite(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        return self.as_sql(compiler, connection, function="GROUP_CONCAT", **extra)
