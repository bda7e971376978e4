"""Find a story that its markup disguises, by evidence that owes nothing to class names.

The page may quote its own text in JSON-LD or in its description. And a story's paragraphs are
nearly always marked up alike, so it is the longest run of like paragraphs under the headline.
"""

import re
from collections import Counter, defaultdict
from functools import lru_cache
from itertools import accumulate, islice

from verification.engine.retrieval.extraction.furniture import APART, ElementRole, role_of_heading
from verification.engine.retrieval.extraction.layout import SHORT, Box, Layout, Line
from verification.engine.retrieval.extraction.metadata import Metadata

Run = list[int]  # the indexes of like paragraphs

_THIN = 200  # a story worth less may be a scrap, with the real one overlooked
_OPENING = 40  # characters that show two texts to be the same
_LONGEST_STANDFIRST = 500
_LONGEST_GAP = 4  # lines of plain text between two parts of one story
_NEVER_STORY = frozenset(("aside", "footer", "figure", "figcaption", "dialog"))
_STANDFIRST = re.compile(
    r"stand-?first|sub-?(head|title)|summary|excerpt|description|entradilla|bajada"
    r"|(?<![a-z])(dek|deck|lead|lede|intro)(?![a-z])",
    re.I,
)
_PLACE = re.compile(r"widget|side-?bar|(?<![a-z])(ads?|share|social)(?![a-z])", re.I)
_NOT_LETTERS = re.compile(r"<[^<>]*>|&\w+;|&#\w+;|\W+")


def letters(text: str) -> str:
    """What two copies of a text share, however each was marked up."""
    return _NOT_LETTERS.sub("", text)


def is_named_standfirst(line: Line) -> bool:
    names = " ".join(box.classes for box in islice(line.box.outwards(), 2))
    return _STANDFIRST.search(names) is not None


def overlooked_opening(
    lines: list[Line], meta: Metadata, headline: int | None, kept: list[int]
) -> int | None:
    """The paragraph that the page gives as its description, if no real prose was found instead."""
    described = letters(meta.description)
    if sum(lines[at].value for at in kept if lines[at].value > SHORT) >= _THIN:
        return None
    for at, line in enumerate(lines[: 5000 if headline is None else headline]):
        if line.value > SHORT and not line.box.is_within(*APART):
            opening = _opening(line)
            if len(opening) == _OPENING and opening in described:
                return None if at in kept else at
    return None


def clear_declared(layout: Layout, meta: Metadata, kept: list[int]) -> bool:
    """Bring back the paragraphs that the page itself gives as its story. Says if there were any."""
    lines = layout.lines
    declared = "" if meta.is_paid else letters(meta.body[:300_000])
    if sum(lines[at].value for at in kept) < _THIN and (
        meta.is_article or "article" in meta.labels
    ):
        declared += letters(meta.description)
    if not declared:
        return False
    known = {_opening(lines[at]) for at in kept}
    found = False
    for line in lines[:5000]:
        if line.value > SHORT and line.box.is_within(*APART):
            opening = _opening(line)
            quoted = len(opening) == _OPENING and opening not in known and opening in declared
            unseen = meta.is_paid and line.box.is_within(ElementRole.HIDDEN)
            if quoted and not unseen and not _is_beside(line):
                known.add(opening)
                _clear(line.box)
                found = True
    return found


def clear_longest_prose(
    lines: list[Line], runs: list[Run], headline: int | None, kept: list[int]
) -> bool:
    """Bring back a long run of paragraphs that follows the headline or its standfirst."""
    if headline is None:
        return False
    chosen = set(kept)
    worth = sum(lines[at].value for at in kept)
    for run in sorted(runs, key=lambda run: -sum(lines[at].value for at in run))[:3]:
        lost = [at for at in run if at not in chosen]
        least = 1 if worth < SHORT and lines[run[0]].box.is_within(ElementRole.STORY) else 2
        if len(lost) < least or sum(lines[at].value for at in lost) < worth:
            continue
        around = next(box for box in lines[run[0]].box.outwards() if box.start <= headline)
        others = chosen.intersection(range(headline + 1, around.end)).difference(run)
        one_body = len({lines[at].box.parent for at in lost}) == 1  # and so no gallery or list
        if one_body:
            others = {at for at in others if at < run[0]}
        above = [lines[at] for at in others if lines[at].value > SHORT]
        goes_on = one_body and _is_in_same_article(lines, lost, headline)
        if goes_on or (len(lost) > len(above) and _may_follow(above, lines[run[0] : run[-1] + 1])):
            for at in lost:
                _clear(lines[at].box)
            return True
    return False


def further_parts(
    lines: list[Line], runs: list[Run], headline: int | None, kept: list[int]
) -> list[Box]:
    """The boxes in which paragraphs like the story's own go on, past a picture or an advert."""
    if headline is None:
        return []
    chosen = set(kept)
    runs = [run for run in runs if not chosen.isdisjoint(run)]
    main = max(runs, key=lambda run: sum(lines[at].value for at in run if at in chosen), default=[])
    parts: list[Box] = []
    end = next((at for at in main if at in chosen), 0)
    for at in main:
        box = lines[at].box
        if at in chosen:
            end = at
        elif lines[at].is_sentence and not box.is_within(
            ElementRole.HIDDEN, ElementRole.COMMENTS, ElementRole.NOTICE
        ):
            if sum(not line.box.is_within(*APART) for line in lines[end + 1 : at]) > _LONGEST_GAP:
                break
            _clear(box)
            holder = box.parent if box.tag == "p" and box.parent else box
            parts.append(holder if holder.start > headline else box)
            end = max(end, parts[-1].end - 1)
    return list(dict.fromkeys(parts))


def runs_under(layout: Layout, headline: int | None) -> list[Run]:
    """The paragraphs up to the next story's headline, grouped by the markup around them."""
    if headline is None:
        return []
    lines = layout.lines
    prose = [0, *accumulate(line.value > SHORT for line in lines)]
    paths: dict[Box | None, int] = {None: 0}
    numbers: Counter[tuple[int, str, str]] = Counter()
    for box in reversed(layout.boxes):
        has_prose = prose[box.end] > prose[box.start]
        if has_prose and box.parent in paths and not _stands_beside(box, lines, headline):
            step = (paths[box.parent], box.tag, _lasting(box.classes))
            paths[box] = numbers.setdefault(step, len(numbers) + 1)
    runs: dict[int, list[int]] = defaultdict(list)
    title = lines[headline]
    for at in range(headline + 1, len(lines)):
        line = lines[at]
        like_title = line.box.tag == "h1" and line.box.classes == title.box.classes
        if like_title and runs and line.text != title.text:
            break
        if line.value > SHORT and line.box in paths and line.box.tag != "li" and not line.is_row:
            runs[paths[line.box]].append(at)
    return list(runs.values())


def _stands_beside(box: Box, lines: list[Line], headline: int) -> bool:
    """Whether it is beside the story by its tag or by what it holds, and not by a name alone."""
    if box.start <= headline:
        return False
    announced = role_of_heading(lines[box.start].text) in APART
    return announced or box.role is ElementRole.TEASER or box.tag in _NEVER_STORY


def _is_in_same_article(lines: list[Line], run: list[int], headline: int) -> bool:
    """Whether only a name for its place in the layout, such as "widget", sets the run apart."""
    for box in lines[run[0]].box.outwards():
        if box.start <= headline:
            return len(run) > 2 and any(around.tag == "article" for around in box.outwards())
        if box.role in APART and not (
            box.role is ElementRole.FURNITURE and _PLACE.search(box.classes)
        ):
            break
    return False


def _may_follow(above: list[Line], run: list[Line]) -> bool:
    """Whether no more than a standfirst comes before a run, and no mark of the story's end."""
    if sum(line.value for line in above) > _LONGEST_STANDFIRST or len(above) > 2:
        return False
    first, told = (
        run[0],
        [line for line in above if line.is_sentence and not is_named_standfirst(line)],
    )
    if first.box.is_within(ElementRole.COMMENTS, ElementRole.NOTICE):
        return False
    if first.box.is_within(ElementRole.HIDDEN):
        # A script shows the body of a page that has no other, or swaps it for its own opening.
        whole = letters(" ".join(line.text for line in run[:5]))
        return all(letters(line.text)[:_OPENING] in whole for line in told)
    ended = {box for line in told for box in line.box.outwards() if box.role is ElementRole.STORY}
    return ended <= set(first.box.outwards())


def _opening(line: Line) -> str:
    return letters(line.text[: 3 * _OPENING])[:_OPENING]


def _is_beside(line: Line) -> bool:
    return any(
        box.role is ElementRole.TEASER or box.tag in _NEVER_STORY for box in line.box.outwards()
    )


def _clear(inner: Box) -> None:
    for box in inner.outwards():
        if box.role in APART:
            box.role = ElementRole.PLAIN


@lru_cache(maxsize=8192)
def _lasting(classes: str) -> str:
    """Without the names that page builders number, which differ from one block to the next."""
    return " ".join(name for name in classes[:300].split() if not re.search(r"\d", name))
