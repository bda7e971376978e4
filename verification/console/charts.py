"""The geometry of the charts, in whole units so that no locale writes a decimal comma into SVG."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

CELL_WIDTH, CELL_HEIGHT, LABEL_WIDTH = 90, 44, 100
SQUARE = 240  # the side of the calibration plot
BAR_WIDTH, BAR_STEP = 200, 26
TREND_HEIGHT, TREND_STEP = 32, 12
MAX_LABELS = 12  # a card from elsewhere may list any number


@dataclass(frozen=True)
class Shape:
    x: int
    y: int
    text: str = ""
    value: float = 0
    size: int = 0  # a bar's length, a dot's radius, a cell's strength in percent


@dataclass(frozen=True)
class Chart:
    width: int
    height: int
    shapes: Sequence[Shape]
    across: Sequence[Shape] = ()  # labels
    down: Sequence[Shape] = ()


def _scaled(share: float, length: int) -> int:
    return round(min(share, 1) * length) if share > 0 else 0


def confusion(counts: Mapping[str, Mapping[str, int]]) -> Chart:
    """True labels down and answers across; each cell is shaded by its share of its row."""
    truths = list(counts)[:MAX_LABELS]
    answers = list(dict.fromkeys([*truths, *(a for row in counts.values() for a in row)]))
    answers = answers[:MAX_LABELS]
    cells = []
    for row, truth in enumerate(truths):
        total = sum(counts[truth].values()) or 1
        for column, answer in enumerate(answers):
            count = counts[truth].get(answer, 0)
            x, y = LABEL_WIDTH + column * CELL_WIDTH, 24 + row * CELL_HEIGHT
            cells.append(Shape(x, y, f"{truth} → {answer}", count, _scaled(count / total, 100)))
    return Chart(
        LABEL_WIDTH + len(answers) * CELL_WIDTH,
        24 + len(truths) * CELL_HEIGHT,
        cells,
        across=[Shape(LABEL_WIDTH + at * CELL_WIDTH, 16, name) for at, name in enumerate(answers)],
        down=[
            Shape(LABEL_WIDTH - 8, 24 + at * CELL_HEIGHT, name) for at, name in enumerate(truths)
        ],
    )


def calibration(bins: Sequence[tuple[float, float, int]]) -> Chart:
    """A dot for each tenth of the scores, with an area that follows its count."""
    most = max((count for _score, _right, count in bins), default=1) or 1
    dots = [
        Shape(
            _scaled(score, SQUARE),
            SQUARE - _scaled(right, SQUARE),
            value=count,
            size=3 + _scaled(abs(count / most) ** 0.5, 6),
        )
        for score, right, count in bins
    ]
    ticks = [(SQUARE * quarter // 4, f"{25 * quarter}%") for quarter in range(5)]
    return Chart(
        SQUARE,
        SQUARE,
        dots,
        across=[Shape(at, SQUARE, text) for at, text in ticks],
        down=[Shape(0, SQUARE - at, text) for at, text in ticks],
    )


def ablation(without: Mapping[str, float], whole: float) -> Chart:
    """What the measure gains from each group, most first. A bar left of the axis is a loss."""
    gains = sorted(((whole - value, group) for group, value in without.items()), reverse=True)
    low, high = min(gains[-1][0], 0), max(gains[0][0], 0)
    span = (high - low) or 1
    axis = _scaled(-low / span, BAR_WIDTH)
    bars = []
    for row, (gain, group) in enumerate(gains):
        length = max(_scaled(abs(gain) / span, BAR_WIDTH), 1)
        bars.append(Shape(axis - length if gain < 0 else axis, row * BAR_STEP, group, gain, length))
    return Chart(BAR_WIDTH, len(bars) * BAR_STEP, bars, across=[Shape(axis, 0)])


def trend(values: Sequence[tuple[str, float | None]], top: float) -> Chart:
    """A small column for each period that has a value, `top` being the full height."""
    columns = []
    for at, (period, value) in enumerate(values):
        if value is not None:
            height = max(_scaled(value / (top or 1), TREND_HEIGHT), 1)
            columns.append(Shape(at * TREND_STEP, TREND_HEIGHT - height, period, value, height))
    return Chart(len(values) * TREND_STEP, TREND_HEIGHT, columns)
