"""When the evidence is enough for a verdict. A score alone never gives one."""

from collections.abc import Sequence
from typing import NamedTuple

from verification.engine.evidence.findings import Stance, VerdictLabel
from verification.engine.evidence.judgements import Judge
from verification.engine.evidence.verdict.sides import Sides

CALLED = (VerdictLabel.SUPPORTED, VerdictLabel.REFUTED)
# The probability that each verdict needs when no trusted origin settles it.
SURE_OF_TRUE = 0.68
SURE_OF_FALSE = 0.65


class Tally(NamedTuple):
    """The origins on each side, and the confidence of the surest trusted one, if there is one.

    An origin is trusted if its page is reliable, or if a person gave it its side.
    """

    pro: float
    con: float
    trusted_pro: float
    trusted_con: float

    @classmethod
    def of(cls, sides: Sides) -> "Tally":
        both = sides.on(Stance.SUPPORTS), sides.on(Stance.REFUTES)
        trusted = (
            [f.confidence for f in side if f.page.reliable or f.by is Judge.PERSON] for side in both
        )
        pro, con = (max(confidences, default=0) for confidences in trusted)
        if sides.joined:  # one judgement, which is as trusted as the least of its texts
            trust = all(found.page.reliable for found in sides.together)
            return cls(bool(both[0]), bool(both[1]), pro * trust, con * trust)
        return cls(len(both[0]), len(both[1]), pro, con)


class Decision(NamedTuple):
    label: VerdictLabel
    p_true: float


def decide(p_true: float, tally: Tally) -> Decision:
    """`p_true` is the verdict model's, which is fitted on pages that nobody vouches for."""
    # Pages repeat false claims far more often than they deny true ones, so support needs more.
    mostly_for = tally.pro > 2 * tally.con
    if tally.trusted_pro and not tally.trusted_con and mostly_for:
        return Decision(VerdictLabel.SUPPORTED, max(p_true, tally.trusted_pro))
    if tally.trusted_con and not tally.trusted_pro:
        return Decision(VerdictLabel.REFUTED, min(p_true, 1 - tally.trusted_con))
    if not (tally.trusted_pro or tally.trusted_con):
        if p_true >= SURE_OF_TRUE and mostly_for:
            return Decision(VerdictLabel.SUPPORTED, p_true)
        if p_true <= 1 - SURE_OF_FALSE and tally.con > tally.pro:
            return Decision(VerdictLabel.REFUTED, p_true)
    split = tally.pro and tally.con
    return Decision(VerdictLabel.CONFLICTING if split else VerdictLabel.INSUFFICIENT, p_true)


def deciding_part(parts: Sequence[Decision]) -> int:
    """A claim is as true as its weakest part: one refuted part refutes the whole."""
    order = (VerdictLabel.REFUTED, VerdictLabel.CONFLICTING, VerdictLabel.INSUFFICIENT, CALLED[0])
    return min(range(len(parts)), key=lambda at: (order.index(parts[at].label), parts[at].p_true))
