"""A claim that gives one figure, held against the cell with that row and column."""

from collections.abc import Sequence

from verification.engine.exact.facts import Side
from verification.engine.exact.findings import Finding, Kind, Outcome, Working
from verification.engine.exact.headings import as_word
from verification.engine.exact.setting import ClaimOnPage
from verification.engine.exact.tables import FigureCell, Table
from verification.engine.exact.wording import covered
from verification.engine.text.quantities.figures import DATE, Figure
from verification.engine.text.quantities.values import Fit, fit

_MOST_AMOUNTS = 3
_ON_TOPIC = 0.5  # of the claim's words


def check_cell(case: ClaimOnPage) -> Finding | None:
    claim = case.claim
    amounts = claim.amounts
    if len(amounts) > _MOST_AMOUNTS or len({day.year for day in claim.days()}) > 1:
        return None
    # Of several numbers, all but one must belong to a heading: "Ward 7 had 486".
    questions = [
        (one, Side(claim.subject() | {as_word(f) for f in amounts if f is not one}, claim.days()))
        for one in amounts
    ]
    if not amounts and len(claim.figures) == 1 and claim.tagged("event"):
        questions = [(claim.figures[0], Side(claim.subject()))]
    checked = (_check(table, *question) for question in questions for table in case.tables)
    findings = list(filter(None, checked))
    outcomes = {found.outcome for found in findings}
    if {Outcome.CONFIRMS, Outcome.CONTRADICTS} <= outcomes:
        return None
    return min(findings, key=lambda found: found.outcome is Outcome.UNSETTLED, default=None)


def cells_for(
    case: ClaimOnPage, sides: Sequence[Side], shared: frozenset[str], *, dates: bool = False
) -> list[FigureCell] | None:
    """A cell of its own for each side, from one table that covers all that is asked."""
    asked = shared.union(*(side.words for side in sides))
    for table in case.tables:
        found = [table.cells(side, asked, dates=dates) for side in sides]
        if all(len(cells) == 1 for cells in found):
            cells = [cell for (cell,) in found]
            apart = len({cell.span for cell in cells}) == len(cells)
            alike = len({cell.figure.dimension for cell in cells}) == 1
            if apart and alike and asked <= table.about.union(*(cell.words for cell in cells)):
                return cells
    return None


def _check(table: Table, claimed: Figure, side: Side) -> Finding | None:
    def cells(side: Side) -> list[FigureCell]:
        found = table.cells(side, frozenset(), dates=claimed.dimension == DATE)
        return [
            cell
            for cell in found
            if cell.figure.dimension == claimed.dimension
            and all(word in cell.words for word in side.words if word[0].isdecimal())
            and covered(side.words, cell.words | table.about) >= _ON_TOPIC
        ]

    def is_same(cell: FigureCell) -> bool:
        return fit(claimed, cell.figure) is Fit.SAME

    asked = cells(side)
    if not asked and side.days:
        elsewhen = [cell for cell in cells(Side(side.words)) if cell.days and is_same(cell)]
        return _finding(Outcome.UNSETTLED, elsewhen[0]) if elsewhen else None
    if len(asked) != 1 or not side.words:
        return None
    (cell,) = asked
    complete = side.words <= cell.words | table.about
    if is_same(cell):
        exact = claimed.dimension != DATE or claimed.days[0].is_given_by(cell.figure.days[0])
        return _finding(Outcome.CONFIRMS, cell) if complete and exact else None
    misplaced = claimed.dimension != DATE and table.holds(claimed)
    timely = bool(side.days) or not cell.days or claimed.dimension == DATE
    if complete and timely and (misplaced or fit(claimed, cell.figure) is Fit.OTHER):
        return _finding(Outcome.CONTRADICTS, cell)
    return _finding(Outcome.UNSETTLED, cell) if misplaced or (complete and timely) else None


def _finding(outcome: Outcome, cell: FigureCell) -> Finding:
    operands = (cell.row, *filter(None, [cell.column]), cell.span)
    return Finding(outcome, cell.quoted, Working(Kind.CELL, operands))
