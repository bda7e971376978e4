"""Source lists: `domain,pc1` as Lin et al. publish quality, and `rank,domain` as Tranco does."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import IO

from verification.engine.files import FileError, Row, read_rows
from verification.engine.retrieval.sections import sections_of
from verification.library.importing.rows import Found
from verification.library.models import Import, ListedSite
from verification.library.refusals import Refusal

SITE = ("domain", "site", "url", "website", "host")
QUALITY = ("pc1", "quality", "score", "rating")
PLACE = ("rank", "popularity", "globalrank", "position")
MAX_MEGABYTES = 200

_THOUSANDS = re.compile(r"\d{1,3}(?:[.,٬\s']\d{3})+")


def sites_in_file(file: IO[bytes], job: Import) -> Iterator[Found]:
    is_quality = job.purpose == Import.Purpose.QUALITY
    values = QUALITY if is_quality else PLACE
    headless = ("domain", "pc1") if is_quality else ("rank", "domain")
    for row in read_rows(file, (*SITE, *values), headless=headless, max_megabytes=MAX_MEGABYTES):
        try:
            if isinstance(row, FileError):
                raise row
            value = _quality(row) if is_quality else _place(row)
            yield Found(ListedSite(job=job, site=_site(row), value=value))
        except FileError as error:
            yield Found(fault=error)


def store_sites(sites: Sequence[ListedSite], job: Import) -> dict[str, int]:
    """A site's first row counts."""
    fresh = {listed.site: listed for listed in reversed(sites)}
    for site in job.sites.filter(site__in=fresh).values_list("site", flat=True):
        del fresh[site]
    ListedSite.objects.bulk_create(fresh.values())
    return {"added": len(fresh), "known": len(sites) - len(fresh)}


def _site(row: Row) -> str:
    """The rating of one blog or section must not pass to anything wider than it."""
    written = row.text(*SITE)
    site = next(iter(sections_of(written)), "")
    is_wider = "?" in written or written.rpartition("://")[2].strip("/").count("/") > site.count(
        "/"
    )
    if is_wider or "." not in site or len(site) > 253:
        raise FileError(Refusal.NOT_A_SITE, written, row.line)
    return site


def _quality(row: Row) -> float:
    written = row.text(*QUALITY)
    value = _number(written.removesuffix("%")) / (100 if written.endswith("%") else 1)
    if not 0 <= value <= 1:
        raise FileError(Refusal.BAD_QUALITY, written, row.line)
    return value


def _place(row: Row) -> int:
    written = row.text(*PLACE)
    digits = re.sub(r"\D", "", written) if _THOUSANDS.fullmatch(written) else written
    place = _number(digits)
    if not (1 <= place < 1e9 and place.is_integer()):
        raise FileError(Refusal.BAD_PLACE, written, row.line)
    return int(place)


def _number(written: str) -> float:
    try:
        return float(written.replace(",", ".").replace("٫", "."))
    except ValueError:
        return math.nan
