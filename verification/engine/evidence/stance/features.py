"""Feature groups for the stance of a premise. Each gives one premise's values."""

from collections.abc import Callable, Sequence

import numpy as np

from verification.engine.evidence.cues import Cue, count_cues
from verification.engine.evidence.documents import share
from verification.engine.evidence.readers import PAIRS
from verification.engine.evidence.stance.signs import Signs
from verification.engine.text.quantities.agreement import Agreement

Group = Callable[[Signs], Sequence[float]]


def _readers(signs: Signs) -> list[float]:
    """Each pair of readers has columns of its own, since they are not equally sure of things."""
    views = signs.views.clip(1e-4)
    sides = views[:, :2]
    row = np.append(np.vstack([np.log(sides / views[:, 2:]) / 5, sides, sides.min(axis=0)]), 1)
    return list(np.concatenate([row * (signs.pair == pair) for pair in PAIRS]))


def _closeness(signs: Signs) -> list[float]:
    """A contradiction counts only as far as the premise is about the claim."""
    premise, document = signs.premise, signs.document
    on_page = premise.coverage if document.foreign else share(document.terms_within())
    return [
        signs.relevance / 8,
        2 * premise.coverage,
        2 * premise.focus_coverage,
        2 * on_page,
        document.foreign,
    ]


def _names(signs: Signs) -> list[float]:
    absent = signs.absent_from_focus, signs.absent_from_premise, signs.absent_from_page
    return [*(len(names) / max(len(signs.names), 1) for names in absent), bool(absent[2])]


def _quantities(signs: Signs) -> list[float]:
    agreement = signs.comparison.agreement
    return [
        agreement is Agreement.AGREES,
        agreement is Agreement.INCOMPARABLE,
        agreement is Agreement.DIFFERS,
        bool(signs.unmatched),
    ]


def _tone(signs: Signs) -> list[float]:
    """Whether the page asserts what it mentions, passes it on, doubts it or calls it untrue."""
    # Calling something untrue tells against a claim that it happened, not one that it did not.
    against = 0.0 if signs.negated else 2 * signs.premise.coverage
    denies = [signs.adds("denial", text) for text in (signs.focus, signs.after, signs.title)]
    doubts: tuple[Cue, ...] = ("rumour", "allegation", "unproven", "hedge", "saying")
    return [
        *(against * found for found in denies),
        against * np.log1p(count_cues("denial", signs.page, signs.language)) / 2,
        against * (signs.adds("rumour", signs.body) and any(denies)),
        signs.negated and signs.adds("denial", signs.body),
        signs.negated,
        signs.adds("negation", signs.focus),
        *(signs.adds(cue, text) for cue in doubts for text in (signs.focus, signs.body)),
        signs.adds("confirmation", signs.body),
        2 * max(signs.reply, 0),
        2 * min(signs.reply, 0),
    ]


def _by_side(describe: Group) -> Group:
    """A sign only strengthens or weakens a side that the readers lean to. It never makes one."""
    return lambda signs: np.outer(signs.views[:, :2].mean(axis=0), describe(signs)).ravel().tolist()


GROUPS: dict[str, Group] = {
    "readers": _readers,
    "closeness": _by_side(_closeness),
    "names": _by_side(_names),
    "quantities": _by_side(_quantities),
    "tone": _by_side(_tone),
}
