"""One row of a table, and the limits on its size."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

MAX_ROW_CHARACTERS = 20_000_000
MAX_DEPTH = 50

# JSON can spell NUL and half a surrogate pair, and no database stores them.
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


@dataclass(frozen=True)
class Row:
    line: int  # where it starts, from 1; in a JSON array, its place in the array
    fields: dict[str, Any]

    def text(self, *names: str) -> str:
        """The first of these fields that is filled in, or an empty string."""
        return next(filter(None, (as_text(self.fields.get(name)) for name in names)), "")


def as_text(value: object) -> str:
    """A string, number or truth value as trimmed text. Anything else is empty."""
    if not isinstance(value, str | int | float):
        return ""
    return _UNSTORABLE.sub("", str(value)).replace("\xa0", " ").strip()


def column_name(heading: str) -> str:
    """The headings `Claim Date` and `claim-date` both name the column `claim_date`."""
    return re.sub(r"[\W_]+", "_", heading.casefold()).strip("_")


def column_namer(columns: Collection[str]) -> Callable[[str], str]:
    """Like `column_name`, but `claimDate` and `ClaimDate` also find a known column."""
    known = {name.replace("_", ""): name for name in columns}

    @lru_cache(maxsize=1000)
    def name_of(heading: str) -> str:
        name = column_name(heading)
        return name if name in columns else known.get(name.replace("_", ""), name)

    return name_of
