"""Which premises the careful reader gets next. It stops once more would change nothing."""

from collections.abc import Sequence
from itertools import zip_longest

from verification.engine.evidence.findings import Stance
from verification.engine.evidence.judgements import Judgement
from verification.engine.evidence.stance.signs import Signs
from verification.engine.text.quantities.agreement import Agreement

CAREFUL_CHARACTERS = 1500  # for a statement; its reading time grows with this
_AT_ONCE = 2  # premises, which is one for each core
_LEANS = 0.15  # the quick reader's chance of a side that earns a careful reading
_OPPOSES = 0.8  # and the chance that earns one when the statement looks settled
_CLOSE = 0.25  # of the statement; the closest premise is read if it covers this much
_RELEVANT = 1.0  # by the cross-encoder


def is_worth_reading(signs: Signs) -> bool:
    """Where neither the words nor the cross-encoder tie a page to the claim, a side that the
    readers find is as often wrong as right. A denial may well have few of the claim's words."""
    is_close = signs.premise.coverage >= _CLOSE or signs.relevance >= _RELEVANT
    return is_close or signs.adds("denial", signs.body)


def first_to_read(found: Sequence[Signs]) -> list[Signs]:
    """The premise that covers most, and the likeliest other. `found` has the likeliest first."""
    close = [signs for signs in found if signs.premise.coverage >= _CLOSE]
    closest = sorted(close, key=lambda signs: -signs.premise.coverage)[:1]
    leaning = [signs for signs in found if _side(signs, _LEANS)]
    return list(dict.fromkeys([*closest, *leaning]))[:_AT_ONCE]


def next_to_read(found: Sequence[Signs], judged: Sequence[Judgement]) -> list[Signs]:
    """Those that lean against and for, in turns. Once a side has a reliable page or two origins,
    and the other has none, only a premise that speaks plainly for the other is still read."""
    spent = sum(len(s.premise.text + s.subject.text) for s in found if s.careful is not None)
    if spent >= CAREFUL_CHARACTERS and len(judged) > _AT_ONCE:
        return []
    unread = [signs for signs in found if signs.careful is None]
    if leading := _settled_side(judged):
        return [signs for signs in unread if _side(signs, _OPPOSES) not in (None, leading)][:1]
    sides = (
        [signs for signs in unread if _side(signs, _LEANS) is side]
        for side in (Stance.REFUTES, Stance.SUPPORTS)
    )
    return [signs for both in zip_longest(*sides) for signs in both if signs][:_AT_ONCE]


def _settled_side(judged: Sequence[Judgement]) -> Stance | None:
    sided = [found for found in judged if found.counts and found.is_a_say]
    enough = any(f.page.reliable for f in sided) or len({f.page.origin for f in sided}) > 1
    return sided[0].stance if enough and len({found.stance for found in sided}) == 1 else None


def _side(signs: Signs, least: float) -> Stance | None:
    """The side that a premise may take, to go by the quick reader and its plain signs."""
    assert signs.quick is not None
    if signs.adds("denial", signs.body) and not signs.negated:
        return Stance.REFUTES
    if signs.quick[:2].max() < least and not signs.adds("denial", signs.body):
        return Stance.REFUTES if signs.comparison.agreement is Agreement.DIFFERS else None
    return Stance.REFUTES if signs.quick[1] > signs.quick[0] else Stance.SUPPORTS
