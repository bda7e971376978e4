"""Have premises read. The quick reader sees the sentence in focus, and the careful one sees all.

The two views are unlike on purpose: a reader can miss one changed word among several sentences.
"""

from collections.abc import Iterator, Sequence

from verification.engine.encoders.inference import Encoders
from verification.engine.evidence.readers import PAIRS, Readers, readers_of
from verification.engine.evidence.stance.guards import SAYS_SO
from verification.engine.evidence.stance.signs import Signs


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
        unsure = [s for s in own if s.views[:, 1].max() >= SAYS_SO and s.may_be_unrelated]
        texts = [(signs.premise.text, signs.subject.opposite) for signs in unsure]
        for signs, chances in zip(unsure, readers.careful.read(texts), strict=True):
            signs.careful_on_opposite = chances


def _by_readers(
    found: Sequence[Signs], encoders: Encoders
) -> Iterator[tuple[Readers, list[Signs]]]:
    for pair in PAIRS:
        if own := [signs for signs in found if signs.pair == pair]:
            yield readers_of(pair, encoders), own
