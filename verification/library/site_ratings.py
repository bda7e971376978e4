"""How good and how well known a site is: from the desk's lists, unless an editor says otherwise."""

from collections.abc import Iterable

from django.db import transaction

from verification.accounts.models import User
from verification.audit.trail import record
from verification.engine.evidence.desk_input import SourceRating
from verification.library.models import Import, ListedSite, SiteRating

LISTS = (Import.Purpose.QUALITY, Import.Purpose.POPULARITY)


def current_lists() -> dict[str, Import]:
    """The list in force for each purpose: the newest that was imported whole."""
    done = Import.objects.filter(purpose__in=LISTS, status=Import.Status.DONE).order_by("pk")
    return {job.purpose: job for job in done}


def listed(sites: Iterable[str]) -> dict[str, SourceRating]:
    """What the lists alone say."""
    rows = ListedSite.objects.filter(job__in=current_lists().values(), site__in=set(sites))
    values = {(s, p): value for s, p, value in rows.values_list("site", "job__purpose", "value")}
    return {
        site: SourceRating(
            values.get((site, Import.Purpose.QUALITY)),
            int(values.get((site, Import.Purpose.POPULARITY), 0)) or None,
        )
        for site, _ in values
    }


def rate(sites: Iterable[str]) -> dict[str, SourceRating]:
    """By registered domain. A site that nobody has rated is left out."""
    sites = set(sites)
    ratings = listed(sites)
    for own in SiteRating.objects.filter(site__in=sites):
        theirs = ratings.get(own.site, SourceRating())
        quality = theirs.quality if own.quality is None else own.quality
        ratings[own.site] = SourceRating(quality, own.popularity or theirs.popularity)
    return ratings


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
