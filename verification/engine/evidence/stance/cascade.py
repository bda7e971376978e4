"""Have premises read. The quick reader sees the sentence in focus, and the careful one sees all.

The two views are unlike on purpose: a reader can miss one changed word among several sentences.
"""

from collections.abc import Iterator, Sequence

from verification.engine.encoders.inference import Encoders
from verification.engine.evidence.readers import PAIRS, Readers, readers_of
from verification.engine.evidence.stance.guards import SAYS_SO
from verification.engine.evidence.stance.signs import Signs

_LIKELY = 0.5  # what a reader must give the claim without its disputed amounts
_SHOWN = 0.7  # and what it must give the claim's opposite


def read_quickly(found: Sequence[Signs], encoders: Encoders, whole: bool = False) -> None:
    """`whole` is for premises of which no one sentence is expected to say enough."""
    for readers, own in _by_readers([signs for signs in found if signs.quick is None], encoders):
        texts = [((s.premise if whole else s.premise.narrowed).text, s.subject.text) for s in own]
        for signs, chances in zip(own, readers.quick.read(texts), strict=True):
            signs.quick = chances


def read_carefully(found: Sequence[Signs], encoders: Encoders) -> None:
    read_quickly(found, encoders)
    for readers, own in _by_readers(found, encoders):
        texts = [(signs.premise.text, signs.subject.text) for signs in own]
        for signs, chances in zip(own, readers.careful.read(texts), strict=True):
            signs.careful = chances
            if signs.views[:, 1].max() >= SAYS_SO and signs.may_be_unrelated:
                signs.unrelated = not _is_about_claim(signs, readers)


def _is_about_claim(signs: Signs, readers: Readers) -> bool:
    """The readers take "the ferry was sold" to contradict "the ferry sank", and the trams' count
    of passengers to contradict the ferry's. A real refutation also bears something out: either
    "it is not true that the ferry sank", or "the ferry carried passengers"."""
    tests = [(readers.careful, signs.subject.opposite, _SHOWN)]
    if signs.rest_of_claim:
        tests.insert(0, (readers.careful, signs.rest_of_claim, _LIKELY))
    elif not signs.has_little_to_go_on:
        tests.insert(0, (readers.quick, signs.subject.opposite, _SHOWN))
    premise = signs.premise.text
    return any(reader.read([(premise, said)])[0][0] >= least for reader, said, least in tests)


def _by_readers(
    found: Sequence[Signs], encoders: Encoders
) -> Iterator[tuple[Readers, list[Signs]]]:
    for pair in PAIRS:
        if own := [signs for signs in found if signs.pair == pair]:
            yield readers_of(pair, encoders), own
