"""The tables in a page's text: one line a row, with " | " between the cells."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

from verification.engine.exact.facts import Fact, Side
from verification.engine.exact.findings import Span
from verification.engine.exact.headings import Label, read_label
from verification.engine.exact.page_text import PageText
from verification.engine.exact.wording import Wording
from verification.engine.text.quantities.dates import Day
from verification.engine.text.quantities.figures import COUNT, DATE, Figure

_LINE = re.compile(r"[^\n]+")
_NUMBER = re.compile(r"(?!(?:19|20)\d\d$|\d\d?\.\d\d?\.)\W{0,3}\d[\d\s.,٫٬]*\W{0,2}")
_LONGEST_LABEL = 200  # characters
_LEAD_IN = 600  # characters before a table in which its subject may be given
_SAMPLE = 30  # rows from which a column's kind is told


@dataclass(frozen=True)
class FigureCell(Fact):
    row: Span = (0, 0)  # the headings that it is cited by
    column: Span | None = None
    place: tuple[int, int] = (0, 0)


class Table:
    def __init__(self, page: PageText, caption: Span, lines: list[Span]) -> None:
        self._page, self._caption, self._lines = page, caption, lines
        self._labels: dict[str, Label] = {}
        self._rows = [[cell.strip() for cell in page.text[a:b].split("|")] for a, b in lines]

    @cached_property
    def _amounts(self) -> list[int]:
        """The columns that mostly hold amounts. The others say what a row is about."""
        columns = zip(*self._rows[1 : _SAMPLE + 1], strict=True)
        filled = ([cell for cell in column if any(map(str.isalnum, cell))] for column in columns)
        return [i for i, c in enumerate(filled) if sum(map(self._is_amount, c)) > 0.7 * len(c)]

    @cached_property
    def _is_infobox(self) -> bool:
        """Two columns without headings: "Population | 22,870"."""
        first = self._rows[0]
        if len(first) != 2:
            return False
        values = [self._label(row[1]).figure for row in self._rows[1:_SAMPLE] if len(row[1]) > 3]
        kinds = {figure and figure.dimension.replace(DATE, COUNT) for figure in values}
        return self._is_amount(first[1]) or len(kinds) > 1 or not any(values or self._amounts)

    @cached_property
    def about(self) -> frozenset[str]:
        """The words that hold for every cell: the title, the lead-in and the labels' headings."""
        start, end = self._caption
        lead_in = self._page.text[max(start - _LEAD_IN, 0) : start].split("\n")
        headings = [h for i, h in enumerate(self._rows[0]) if i not in self._amounts]
        lines = [self._page.title, self._page.text[start:end][-_LEAD_IN:]]
        lines += [line for line in lead_in[-3:] if "|" not in line]
        lines += [] if self._is_infobox else headings
        return Wording("\n".join(lines), self._page.language).subject()

    def cells(self, side: Side, shared: frozenset[str], *, dates: bool = False) -> list[FigureCell]:
        """The cells whose headings say most of what is asked and nothing else, in `side.days` if
        those are given. More than one means that the question is open."""
        asked, day = side.words | shared, merged(side.days)
        columns = self._columns(asked, dates=dates)
        best = (0, 0)
        found: list[tuple[int, int, frozenset[str]]] = []
        for row, labels in self._rows_for(asked, dates=dates) if columns else ():
            for column, heading in columns:
                words = heading.words.union(*(one.words for one in labels if one.words <= asked))
                rank = len(words & side.words), len(words)
                if rank >= best and (not side.days or self._when(row, column, labels) == day):
                    found = [*found[: _SAMPLE * (rank == best)], (row, column, words)]
                    best = rank
        cells = (self._cell(*one, dates=dates) for one in found)
        return [cell for cell in cells if cell]

    def totals(self, cell: FigureCell) -> list[FigureCell]:
        """The totals that the cell is part of, each with the words that it shares with the cell."""
        row, column = cell.place
        naming, heading = self._labelling(dates=False), self._label(self._rows[0][column]).words
        own = [self._rows[row][index] for index in naming]
        words = [self._label(label).words & cell.words for label in own]
        totals = [
            c for c in self._amounts if c != column and self._label(self._rows[0][c]).is_total
        ]
        places = [(row, total, frozenset[str]().union(*words)) for total in totals]
        for other, cells in list(enumerate(self._rows))[1:]:
            apart = [at for at, index in enumerate(naming) if cells[index] not in (own[at], "")]
            if len(apart) == 1 and self._label(cells[naming[apart[0]]]).is_total:
                kept = heading.union(*(found for at, found in enumerate(words) if at != apart[0]))
                places.append((other, column, kept))
        found = (self._cell(*place, dates=False) for place in places)
        return [total for total in found if total and total.days == cell.days]

    def holds(self, figure: Figure) -> bool:
        """Whether any cell has these very digits."""
        value = figure.without_unit().values[0]
        digits = re.sub(r"\D", "", f"{value:f}".rstrip("0"))
        return any(
            re.sub(r"\D", "", cell) == digits
            and (found := self._label(cell).figure)
            and value in found.without_unit().values
            for row in self._rows
            for cell in row
        )

    def _rows_for(self, asked: frozenset[str], *, dates: bool) -> list[tuple[int, list[Label]]]:
        """The rows that fit what is asked, in each column where any row does."""
        naming = self._labelling(dates=dates)
        rows = [
            (row, [self._label(self._rows[row][index]) for index in naming])
            for row in range(not self._is_infobox, len(self._rows))
        ]
        fits = [[_fits(label, asked) for label in labels] for _, labels in rows]
        needed = [any(column) or self._is_infobox for column in zip(*fits, strict=True)]
        return [row for row, own in zip(rows, fits, strict=True) if own == needed]

    def _columns(self, asked: frozenset[str], *, dates: bool) -> list[tuple[int, Label]]:
        if self._is_infobox:
            return [(1, Label())]
        if any(map(self._is_amount, self._rows[0])):
            return []  # an excerpt that starts below the headings
        kind = range(1, len(self._rows[0])) if dates else self._amounts
        headings = ((i, self._label(self._rows[0][i])) for i in kind)
        return [(i, h) for i, h in headings if h.words <= asked and (h.words or not dates)]

    def _labelling(self, *, dates: bool) -> list[int]:
        if self._is_infobox or dates:
            return [0]
        return [i for i in range(len(self._rows[0])) if i not in self._amounts]

    def _when(self, row: int, column: int, labels: Sequence[Label]) -> Day:
        own = self._rows[row if self._is_infobox else 0][column]
        day = merged([self._label(own).day, *(label.day for label in labels)])
        dated = [label.day for label in (self._heading, self._title) if label.day.year]
        return day if day.year else merged([day, *dated[:1]])

    @cached_property
    def _heading(self) -> Label:
        return self._label(self._page.text[slice(*self._caption)][-_LONGEST_LABEL:])

    @cached_property
    def _title(self) -> Label:
        return self._label(self._page.title)

    def _cell(
        self, row: int, column: int, words: frozenset[str], *, dates: bool
    ) -> FigureCell | None:
        cells, top = self._rows[row], not self._is_infobox
        figure = self._label(cells[column]).figure
        if len(cells[column]) == 4 and cells[column].isdecimal():  # a year or an amount, as asked
            digits = int(cells[column])
            figure = (
                Figure(0, 1, DATE, days=(Day(digits),)) if dates else Figure(0, 1, COUNT, (digits,))
            )
        if not figure or (figure.dimension == DATE) != dates:
            return None
        naming = self._labelling(dates=dates) or [0]
        labels = [self._label(cells[i]) for i in naming]
        around = [*([self._label(self._rows[0][column])] * top), *labels, self._heading]
        if figure.dimension == COUNT and (unit := next((a.unit for a in around if a.unit), "")):
            dimension, size = unit.split()
            figure = replace(figure.scaled(float(size)), dimension=dimension, size=float(size))
        if not dates and figure.dimension != "percent":
            figure = figure.scaled(next((a.scale for a in around if a.scale > 1), 1))
        day = self._when(row, column, labels)
        quoted = (self._caption, *([self._lines[0]] * top), self._lines[row])
        return FigureCell(
            replace(figure, exact=True),
            self._span(row, column, column),
            tuple(span for span in quoted if 0 < span[1] - span[0] <= 5 * _LONGEST_LABEL),
            words,
            (day,) if day != Day() else (),
            row=self._span(row, naming[0], max(i for i in naming if i < column or i == naming[0])),
            column=self._span(0, column, column) if top and self._rows[0][column] else None,
            place=(row, column),
        )

    def _span(self, row: int, first: int, last: int) -> Span:
        start, end = self._lines[row]
        cells = self._page.text[start:end].split("|")
        text = "|".join(cells[first : last + 1])
        start += sum(len(cell) + 1 for cell in cells[:first]) + len(text) - len(text.lstrip())
        return start, start + len(text.strip())

    def _is_amount(self, cell: str) -> bool:
        if _NUMBER.fullmatch(cell):
            return True
        label = self._label(cell)
        return bool(label.figure and label.figure.dimension != DATE)

    def _label(self, text: str) -> Label:
        if text not in self._labels:
            self._labels[text] = read_label(text[:_LONGEST_LABEL], self._page.language)
        return self._labels[text]


def read_tables(page: PageText) -> Iterator[Table]:
    """A table whose caption and headings come again further down is read as one."""
    found: dict[tuple[str, str], tuple[Span, list[Span]]] = {}
    caption = (0, 0)
    lines = _LINE.finditer(page.text) if " | " in page.text else ()
    for bars, run in groupby(lines, key=lambda line: line[0].count("|")):
        block = list(run)
        if not bars:
            caption = block[-1].span()
            continue
        key = (page.text[slice(*caption)], block[0][0])
        _, rows = found.setdefault(key, (caption, [block[0].span()]))
        rows += [line.span() for line in block[1:] if line[0] != key[1]]
        caption = (block[-1].end(),) * 2
    return (Table(page, *table) for table in found.values())


def merged(days: Sequence[Day]) -> Day:
    """One date from its parts: "March" in the row and "2024" in the column."""
    return Day(*(next(filter(None, parts), 0) for parts in zip(*days, strict=True)))


def _fits(label: Label, asked: frozenset[str]) -> bool:
    return label.words <= asked and bool(label.words or label.is_total or label.day != Day())
