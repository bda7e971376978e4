"""Have premises read: all by the quick reader, and those that may matter by the careful one."""

from collections.abc import Callable, Collection, Sequence
from itertools import zip_longest

from verification.engine.encoders.inference import Encoders
from verification.engine.evidence.readers import PAIRS, EntailmentReader, Readers, readers_of
from verification.engine.evidence.stance.signs import Signs

CAREFUL_CHARACTERS = 1800  # a claim; its reading time grows with this
_LEANS = 0.15  # the quick reader's chance of either side that earns a second look
_CLOSE = 0.25  # of the claim; the closest premise is read carefully if it covers this much


def read(found: Sequence[Signs], encoders: Encoders, wanted: Collection[Signs] = ()) -> None:
    """Fill in the readers' chances. `found` has the likeliest first; `wanted` are read whatever
    the quick reader makes of them."""
    _fill(found, "quick", lambda readers: readers.quick, encoders)
    chosen = list(dict.fromkeys([*wanted, *_worth_reading(found)]))
    _fill(chosen, "careful", lambda readers: readers.careful, encoders)
    _fill(chosen, "quick_on_focus", lambda readers: readers.quick, encoders)


def _worth_reading(found: Sequence[Signs]) -> list[Signs]:
    """The closest, then in turns those that lean against and for, so that neither side is lost."""
    sides: tuple[list[Signs], list[Signs]] = [], []
    for signs in found:
        assert signs.quick is not None
        against = signs.quick[1] > signs.quick[0] or signs.adds("denial", signs.body)
        if signs.quick[:2].max() >= _LEANS or signs.adds("denial", signs.body):
            sides[not against].append(signs)
    closest = max(found, key=lambda signs: signs.premise.coverage, default=None)
    first = [closest] if closest and closest.premise.coverage >= _CLOSE else []
    in_turns = (signs for both in zip_longest(*sides) for signs in both if signs)
    chosen: list[Signs] = []
    room = CAREFUL_CHARACTERS
    for signs in dict.fromkeys([*first, *in_turns]):
        if room > 0 or len(chosen) < 3:
            chosen.append(signs)
            room -= len(signs.premise.text) + len(signs.subject.text)
    return chosen


def _fill(
    found: Sequence[Signs],
    field: str,
    choose: Callable[[Readers], EntailmentReader],
    encoders: Encoders,
) -> None:
    for pair in PAIRS:
        texts = {}
        for signs in (signs for signs in found if signs.pair == pair):
            premise = signs.premise.narrowed() if field == "quick_on_focus" else signs.premise
            if field == "quick_on_focus" and premise.rows == signs.premise.rows:
                signs.quick_on_focus = signs.quick
            else:
                texts[signs] = premise.text, signs.subject.text
        if texts:
            chances = choose(readers_of(pair, encoders)).read(list(texts.values()))
            for signs, row in zip(texts, chances, strict=True):
                setattr(signs, field, row)
