"""How good and how well known a site is: from the desk's lists, unless an editor says otherwise."""

from collections.abc import Iterable, Mapping, Sequence

from django.db import transaction

from verification.accounts.models import User
from verification.audit.trail import record
from verification.engine.evidence.desk_input import SourceRating
from verification.engine.retrieval.sections import sections_of
from verification.library.models import Import, ListedSite, SiteRating

LISTS = (Import.Purpose.QUALITY, Import.Purpose.POPULARITY)


def current_lists() -> dict[str, Import]:
    """The list in force for each purpose: the newest that was imported whole."""
    done = Import.objects.filter(purpose__in=LISTS, status=Import.Status.DONE).order_by("pk")
    return {job.purpose: job for job in done}


def listed(site: str) -> SourceRating | None:
    """What the lists alone say of a site, subdomain or section."""
    parts = sections_of(site)
    return _narrowest(parts, _listed(parts))


def rate(addresses: Iterable[str]) -> dict[str, SourceRating]:
    """The rating of each page or site, under the narrowest rated part of the web that holds it.

    An address that nobody has rated is left out.
    """
    within = list(map(sections_of, addresses))
    every = {part for parts in within for part in parts}
    own = {
        row.site: SourceRating(row.quality, row.popularity)
        for row in SiteRating.objects.filter(site__in=every)
    }
    lists = _listed(every)
    return {
        next(part for part in parts if part in own or part in lists): rating
        for parts in within
        if (rating := _narrowest(parts, own, lists))
    }


def _listed(parts: Iterable[str]) -> dict[str, SourceRating]:
    rows = ListedSite.objects.filter(job__in=current_lists().values(), site__in=set(parts))
    values = {(s, p): value for s, p, value in rows.values_list("site", "job__purpose", "value")}
    return {
        site: SourceRating(
            values.get((site, Import.Purpose.QUALITY)),
            int(values.get((site, Import.Purpose.POPULARITY), 0)) or None,
        )
        for site, _ in values
    }


def _narrowest(parts: Sequence[str], *sources: Mapping[str, SourceRating]) -> SourceRating | None:
    """Any rating in an earlier source goes before those of a later one."""
    found = [source[part] for source in sources for part in parts if part in source]
    if not found:
        return None
    return SourceRating(
        next((rating.quality for rating in found if rating.quality is not None), None),
        next((rating.popularity for rating in found if rating.popularity), None),
    )


@transaction.atomic
def overrule(site: str, rating: SourceRating, reason: str, editor: User) -> None:
    values = {"quality": rating.quality, "popularity": rating.popularity}
    SiteRating.objects.update_or_create(
        site=site, defaults={**values, "reason": reason, "by": editor}
    )
    record("site.rated", actor=editor, facts=values, payload={"site": site, "reason": reason})


@transaction.atomic
def follow_lists(site: str, editor: User) -> None:
    """Withdraw the editors' own rating of a site."""
    if SiteRating.objects.filter(site=site).delete()[0]:
        record("site.rating_withdrawn", actor=editor, payload={"site": site})


@transaction.atomic
def remove_list(purpose: str, admin: User) -> None:
    if Import.objects.filter(purpose=purpose, status=Import.Status.DONE).delete()[0]:
        record("site.list_removed", actor=admin, facts={"purpose": purpose})
