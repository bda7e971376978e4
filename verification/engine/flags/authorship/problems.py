"""Verification problems, and who wrote the texts in them."""

import random
import zlib
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from verification.engine.learning.records import Record

SAME, DIFFERENT = "same", "different"
BACKGROUND = "background"  # a record that poses no problem, and lends its known texts as impostors
_MOST_DRAWN = 8


class AuthorshipRecord(Record):
    known: list[str]
    questioned: str
    label: str | None = None
    measure_only: bool = False  # it sets cuts and gives figures, and nothing is learnt from it
    # Set in training: who wrote the known texts, and who the questioned one.
    writer_codes: tuple[int, ...] = ()


def writers(records: Sequence[AuthorshipRecord]) -> dict[str, int]:
    """A number for each text, the same wherever the problems show that one writer wrote two."""
    from scipy.sparse import coo_matrix
    from scipy.sparse.csgraph import connected_components

    numbers: dict[object, int] = {}
    pairs = []
    for record in records:
        numbers.setdefault(record.questioned, len(numbers))
        own: list[object] = [*record.known, *[record.questioned] * (record.label == SAME)]
        own += [(record.data_set, record.group)] * bool(record.group)
        places = [numbers.setdefault(text, len(numbers)) for text in own]
        pairs += [(places[0], place) for place in places]
    ends = np.array(pairs, int).reshape(-1, 2).T
    links = coo_matrix((np.ones(len(pairs)), tuple(ends)), shape=(len(numbers),) * 2)
    found = connected_components(links, directed=False)[1]
    texts = {text: found[at] for text, at in numbers.items() if isinstance(text, str)}
    # From a text and not a count, so that the writers of two data sets never share a number.
    names = {writer: zlib.crc32(text.encode(errors="replace")) for text, writer in texts.items()}
    return {text: names[writer] for text, writer in texts.items()}


def draw_problems(
    samples: Mapping[str, Sequence[str]], language: str, most: int
) -> Iterator[AuthorshipRecord]:
    """Up to `most` true bylines, each text questioned once, and as many false ones."""
    chance = random.Random(0)
    texts = [(name, at) for name, own in samples.items() if len(own) > 1 for at in range(len(own))]
    for name, at in chance.sample(texts, min(most, len(texts))):
        rest = [*samples[name][:at], *samples[name][at + 1 :]]
        known = chance.sample(rest, min(len(rest), chance.randint(2, _MOST_DRAWN)))
        questions = {SAME: samples[name][at]}
        if others := [other for other in samples if other != name and samples[other]]:
            questions[DIFFERENT] = chance.choice(samples[chance.choice(others)])
        for label, text in questions.items():
            yield AuthorshipRecord(
                lang=language, group=name, known=known, questioned=text, label=label
            )
