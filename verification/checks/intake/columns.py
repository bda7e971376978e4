"""Guess which row of a batch holds its headings, and which column is what."""

import re
from collections.abc import Sequence
from statistics import fmean

from django.utils.translation import gettext_lazy as _

from verification.engine.files.delimited import HEADER_WITHIN_LINES
from verification.engine.files.grids import Cells, Grid
from verification.engine.files.rows import column_name
from verification.engine.languages import in_any_language, in_language
from verification.engine.retrieval.urls import as_url

ROLES = {
    "input": _("Claim or URL"),
    "claimant": _("Who said it"),
    "date": _("When it was said"),
    "language": _("Language"),
    "second_wording": _("The claim in a second language"),
}
HEADINGS = {column_name(name): role for role in ROLES for name in in_any_language("column", role)}
_RUN_TOGETHER = {heading.replace("_", ""): role for heading, role in HEADINGS.items()}
_LINKS = frozenset(in_language("any", "column", "input"))
_WORD = re.compile(r"[^\W\d_]+")
_SENTENCE = re.compile(r"""\S \S+ .*[.!?؟۔]["”»]?$""")
_LONGEST_HEADING = 6  # words
_LONGEST_WITH_A_KNOWN_WORD = 3  # as in "Claim to check"


def guess_header(grid: Grid) -> Cells | None:
    """A header names the claims' column or two others. "WHO" beside a claim is only a speaker."""
    if grid.has_keys:
        return grid.rows[0]
    headed = [
        (len(roles), (line, cells))
        for line, cells in grid.rows[:HEADER_WITHIN_LINES]
        if all(len(cell.split()) <= _LONGEST_HEADING and not as_url(cell) for cell in cells)
        and ("input" in (roles := [*filter(None, map(_role, cells))]) or len(roles) > 1)
    ]
    # Of a title and the header below it, the header names more columns or has more cells.
    return max(headed, key=lambda h: (h[0], sum(map(bool, h[1][1]))), default=(0, None))[1]


def guess_roles(headings: Sequence[str], rows: Sequence[Cells]) -> list[str]:
    """One for each heading. A column that is not recognised gets none, and so goes nowhere."""
    named = list(map(_role, headings))

    roles = [role if role not in ("input", *named[:at]) else "" for at, role in enumerate(named)]
    columns = {
        at: [cell for _line, cells in rows for cell in cells[at : at + 1] if cell]
        for at in range(len(headings))
    }
    if headed := [at for at, role in enumerate(named) if role == "input"]:
        texts = [at for at in headed if column_name(headings[at]) not in _LINKS] or headed
        roles[max(texts, key=lambda at: _mean_words(columns[at]))] = "input"
        return roles
    # A wrong guess would send names or notes to a search engine, so only a plain case is guessed.
    filled = [at for at, cells in columns.items() if cells]
    likely = [
        at
        for at in filled
        if not named[at]
        and _mean_words(columns[at])
        and (len(filled) == 1 or _are_claims(columns[at]))
    ]
    if len(likely) == 1:
        roles[likely[0]] = "input"
    return roles


def _mean_words(cells: Sequence[str]) -> float:
    return fmean([len(_WORD.findall(cell)) for cell in cells] or [0])


def _are_claims(cells: Sequence[str]) -> bool:
    return 2 * sum(bool(_SENTENCE.search(cell) or as_url(cell)) for cell in cells) >= len(cells)


def names_claims(heading: str) -> bool:
    return _role(heading) == "input"


def _role(heading: str) -> str:
    words = column_name(heading).split("_")
    if role := _RUN_TOGETHER.get("".join(words)):
        return role
    is_short = len(words) <= _LONGEST_WITH_A_KNOWN_WORD and not heading.endswith((".", "۔"))
    return "input" if is_short and "input" in map(HEADINGS.get, {*words} - _LINKS) else ""
