"""Where the story starts and ends, judged by its headline and by its commonest markup."""

from collections import defaultdict
from itertools import dropwhile, pairwise

from verification.engine.retrieval.extraction.layout import PARAGRAPHS, SHORT, Line

_ENOUGH = 150  # prose under the headline, after which other text above it is not wanted
_LONG_GAP = 10  # lines of links and furniture


def within_bounds(lines: list[Line], kept: list[int], headline: int | None) -> list[int]:
    if not kept:
        return kept
    top = -1 if headline is None else headline
    if sum(lines[at].value for at in kept if at > top) < _ENOUGH:
        top = -1
    main = _main_paragraphs(lines, [at for at in kept if at > top])
    kept = [at for at in kept if at > top or _markup(lines[at]) == _markup(lines[main[0]])]
    around = lines[main[0]].box.outwards()
    body = next(box for box in around if box.end > main[-1] and box.tag not in PARAGRAPHS)
    for before, at in pairwise([at for at in kept if not lines[at].is_link]):
        # Sites that scroll on for ever send the next story in the same markup, under its headline.
        headed = before > top >= 0 and any(line.box.tag == "h1" for line in lines[before : at + 1])
        if before >= main[0] and at - before > _LONG_GAP and (at >= body.end or headed):
            kept = kept[: kept.index(at)]
            break

    def is_stray(at: int) -> bool:
        """A date, a view counter or a button, outside the box that holds the paragraphs."""
        line = lines[at]
        in_text = body.start <= at < body.end or line.box.tag in PARAGRAPHS or line.box.tag == "li"
        return not (in_text or line.is_sentence or len(line.text) > 2 * SHORT)

    return sorted(dropwhile(is_stray, reversed([*dropwhile(is_stray, kept)])))


def _main_paragraphs(lines: list[Line], kept: list[int]) -> list[int]:
    """Those that are marked up alike and hold the most prose."""
    alike = defaultdict(list)
    for at in kept:
        alike[_markup(lines[at])].append(at)
    return max(alike.values(), key=lambda run: sum(lines[at].value for at in run))


def _markup(line: Line) -> tuple[str, str, str]:
    box = line.box
    return box.tag, box.classes, box.parent.classes if box.parent else ""
