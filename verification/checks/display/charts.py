"""Where to draw the origins for and against, and the timeline of the evidence."""

from dataclasses import dataclass
from datetime import date

from verification.checks.display.results import ClaimResult, PageResult
from verification.engine.evidence.findings import Stance

WIDTH = 360
ROW = 34
_MARGIN = 12
_LANES = {Stance.SUPPORTS: 34, Stance.NEUTRAL: 60, Stance.REFUTES: 86}
_LANE_NAMES = 70  # the room kept for them


@dataclass(frozen=True)
class Bar:
    """An origin: to the left of the middle if it is against, to the right if it is for."""

    page: PageResult
    stance: Stance
    copies: int
    x: int
    y: int
    length: int


@dataclass(frozen=True)
class Balance:
    bars: tuple[Bar, ...]
    height: int


@dataclass(frozen=True)
class Dot:
    page: PageResult
    stance: Stance
    x: int
    y: int


@dataclass(frozen=True)
class Timeline:
    dots: tuple[Dot, ...]
    first: date
    last: date
    claim_x: int | None
    undated: int
    lanes = tuple(_LANES.items())


def balance(claim: ClaimResult) -> Balance | None:
    """None with fewer than two origins, which leaves nothing to compare."""
    bars, middle, rows = [], WIDTH // 2, dict.fromkeys(Stance, 0)
    for quote in claim.quotes:
        stance, length = quote.origin.stance, round(quote.origin.confidence * (middle - _MARGIN))
        rows[stance] += 1
        x = middle + 2 if stance == Stance.SUPPORTS else middle - 2 - length
        bars.append(Bar(quote.page, stance, len(quote.copies), x, 12 + ROW * rows[stance], length))
    return Balance(tuple(bars), 28 + ROW * max(rows.values())) if len(bars) > 1 else None


def timeline(claim: ClaimResult) -> Timeline | None:
    """The useful pages by date, each in the lane of its origin's stance."""
    origins = claim.verdict.origins if claim.verdict else ()
    stances = {rank: origin.stance for origin in origins for rank in origin.pages}
    pages = [page for page in claim.pages if page.is_useful or page.stored.search_rank in stances]
    dated = [(page, page.stored.published) for page in pages if page.stored.published]
    made_on = claim.stored.in_check.made_on
    days = [day for _page, day in dated] + ([made_on] if made_on else [])
    if not dated or len(set(days)) < 2:
        return None
    first, last = min(days), max(days)

    def x_of(day: date) -> int:
        share = (day - first) / (last - first)
        return round(_LANE_NAMES + _MARGIN + share * (WIDTH - _LANE_NAMES - 2 * _MARGIN))

    dots: list[Dot] = []
    for page, day in dated:
        stance = stances.get(page.stored.search_rank, Stance.NEUTRAL)
        beneath = sum(dot.stance == stance and abs(dot.x - x_of(day)) < 4 for dot in dots)
        dots.append(Dot(page, stance, x_of(day), _LANES[stance] + (0, -6, 6)[beneath % 3]))
    return Timeline(
        tuple(dots), first, last, x_of(made_on) if made_on else None, len(pages) - len(dated)
    )
