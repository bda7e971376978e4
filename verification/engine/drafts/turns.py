"""Who speaks each line of a transcript, and when."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from verification.engine.claims.cues import has_cue, is_cue
from verification.engine.drafts.lines import is_heading
from verification.engine.drafts.outline import Span, Turn
from verification.engine.text.names.gazetteer import cue_of
from verification.engine.text.normalise import normalise

CLOCK = r"\d{1,2}:\d\d(?::\d\d)?"
_STAMP = rf"[\[(]?({CLOCK})(?:[.,]\d+)?(?: ?[-–>]+ ?{CLOCK}(?:[.,]\d+)?)?[\])]?"
_NAME = r"[^\W\d_][^:：\[\]()!?؟\"“”«»]{0,59}?"
_ROLE = r"(?: \([^()\d]{1,60}\))?"
# "[00:12] Ana Ruiz: words", "Ana Ruiz (00:12): words", or "Ana Ruiz 0:12" above her words.
_LABEL = re.compile(
    rf"(?:>> ?|[-–] )?(?:{_STAMP}(?: [-–])?(?: |$))?"
    rf"(?:(?P<name>{_NAME}){_ROLE}(?:,? {_STAMP}(?::| ?$|(?<=[\])]) )| ?[:：](?!\d|//)) ?)?"
)
_MOST_WORDS = 6
_FEW_WORDS = 3


@dataclass(frozen=True)
class _Line:
    start: int
    after_stamp: int
    after_label: int
    name: str  # normalised; empty if it has no label
    span: Span
    seconds: int | None


def seconds_of(clock: str) -> int:
    return sum(int(part) * 60**place for place, part in enumerate(reversed(clock.split(":"))))


def find_turns(text: str, language: str, names: Sequence[Span] = ()) -> tuple[Turn, ...]:
    """None for a text that is no transcript. `names` are the people whom the text names."""
    lines = list(_lines(text, language))
    counts = Counter(line.name for line in lines if line.name)
    speaking = {line.name for line in lines if line.name and _is_speaker(text, line, counts)}
    labelled = [line for line in lines if line.name in speaking]
    if not _is_transcript(text, lines, labelled, language):
        return ()
    fullest = _fullest(text, {line.name: line.span for line in reversed(labelled)}, names)
    turns, speaker, seconds = list[Turn](), None, None
    for line in lines:
        if line.name in speaking:
            # A time on a line of its own is that of the label below it.
            carried = turns and not text[turns[-1].spoken_from : line.start].strip()
            speaker, seconds = fullest[line.name], seconds if carried else None
        elif line.seconds is None:
            continue
        seconds = seconds if line.seconds is None else line.seconds
        spoken_from = line.after_label if line.name in speaking else line.after_stamp
        turns.append(Turn(line.start, spoken_from, speaker, seconds))
    return tuple(turns)


def _lines(text: str, language: str) -> Iterator[_Line]:
    for line in re.finditer(".+", text):
        label = _LABEL.match(text, *line.span())
        assert label  # every part of it is optional
        name, clock = label["name"] or "", label[1] or label[3]
        if (
            len(name.split()) > _MOST_WORDS
            or is_cue("statement.no_speaker", name, language)
            or has_cue("statement.speech", name, language)
        ):
            name, clock = "", label[1]
        yield _Line(
            line.start(),
            label.start("name") if label["name"] else label.end(),
            label.end(),
            normalise(name),
            label.span("name"),
            seconds_of(clock) if clock else None,
        )


def _is_speaker(text: str, line: _Line, counts: Counter[str]) -> bool:
    """Whoever speaks only once must look like a name: "The point is this" is none."""
    words = text[slice(*line.span)].split()
    is_first = line.start == 0 and line.seconds is None
    if is_first and is_heading(text.partition("\n")[0][line.after_label :]):
        is_name = False  # "Morning news: an interview"
    elif words[0].upper() == words[0].lower():
        is_name = len(words) <= _FEW_WORDS
    else:
        is_name = not any(word.islower() and len(word) > _FEW_WORDS for word in words)
    return is_name or counts[line.name] > 1


def _is_transcript(
    text: str, lines: Sequence[_Line], labelled: Sequence[_Line], language: str
) -> bool:
    """An article has the odd line with a colon too."""
    counts = Counter(line.name for line in labelled)
    return (
        sum(line.seconds is not None for line in lines) > 1
        or (len(labelled) >= _FEW_WORDS and max(counts.values()) > 1)
        or (len(labelled) > 1 and 2 * len(labelled) >= len(lines))
        or any(_is_office(text[slice(*line.span)], language) for line in labelled[:1])
    )


def _is_office(label: str, language: str) -> bool:
    """A speech may have just one label, such as "THE PRESIDENT:"."""
    return label.isupper() and any(cue_of(w, language) == "title" for w in normalise(label).split())


def _fullest(text: str, labels: dict[str, Span], names: Sequence[Span]) -> dict[str, Span]:
    """After her first turn, Ana Ruiz is often just "RUIZ"."""
    known = {normalise(text[slice(*span)]): span for span in reversed(names)} | labels
    fullest = {}
    for label, span in labels.items():
        longer = [name for name in known if name.endswith(f" {label}")] if " " not in label else []
        is_one_person = len({name.split()[-2] for name in longer}) == 1
        fullest[label] = known[min(longer, key=len)] if is_one_person else span
    return fullest
