"""Feature groups for the verdict. None describes the claim itself, only the evidence for it."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy.special import softmax

from verification.engine.evidence.cues import count_cues, is_closed_question
from verification.engine.evidence.documents import ON_TOPIC
from verification.engine.evidence.found import FoundPage
from verification.engine.evidence.verdict.sides import Sides
from verification.engine.learning.heads import Array
from verification.engine.text.normalise import normalise
from verification.engine.text.word_runs import word_runs
from verification.engine.text.words import words

_OPENING = 3000  # characters of a page; by then it has said whether it is about a hoax


def _origins(sides: Sides) -> list[float]:
    """The two surest origins on each side, and the weight of them all."""
    surest: dict[int, Array] = {}
    for found in sides.counting:
        surest[found.page.origin] = np.maximum(surest.get(found.page.origin, 0), found.chances[:2])
    ordered = -np.sort(-np.vstack([*surest.values(), np.zeros((2, 2))]), axis=0)
    return [*ordered[0], *ordered[0] ** 3, *ordered[1], *np.log1p((ordered**2).sum(axis=0))]


def _leaning(sides: Sides) -> list[float]:
    """Which way the pages lean, decisive or not, and the careful reader's own view of them."""
    if not (judged := sides.counting):
        return [0.0] * 9
    weights = softmax([found.page.relevance / 3 for found in judged])
    leaning = np.array([found.leaning for found in judged]) + 0.01
    views = np.array([f.signs.careful if f.signs else f.leaning for f in judged]) + 0.001
    odds = np.log(leaning[:, 0] / leaning[:, 1])
    return [
        *(weights @ leaning[:, :2]),
        weights @ odds,
        odds[leaning[:, 2].argmin()],
        odds.min(),
        *(weights @ views[:, :2]),
        *(weights @ np.log(views[:, :2] / views[:, 2:])),
    ]


def _together(sides: Sides) -> list[float]:
    """What the short texts say as one."""
    if not sides.together or not (signs := sides.together[0].signs):
        return [0.0] * 11
    views = np.array([sides.together[0].leaning, *signs.views[:2]]) + 0.001
    odds = np.log(views[:, 0] / views[:, 1])
    return [1, *views[:, :2].ravel(), *odds, signs.reply]


def _rumour(sides: Sides) -> list[float]:
    """Pages state a hoax as firmly as a fact. What gives it away is the company that they keep:
    pages that deny it, ask about it or call it a rumour, and pages that copy it word for word."""
    claim = sides.statement
    near = [p for p in sides.evidence.pages if not p.left_out and p.lead.coverage >= ON_TOPIC]
    runs = set(word_runs(claim.words, 4))

    def cues(page: FoundPage) -> list[bool]:
        text = normalise(f"{page.document.title}\n{page.document.text[:_OPENING]}")
        return [
            not count_cues(cue, claim.plain, claim.language)
            and bool(count_cues(cue, text, page.document.language))
            for cue in ("denial", "rumour")
        ]

    def copies(page: FoundPage) -> bool:
        return 2 * len(runs.intersection(word_runs(words(page.lead.text), 4))) > len(runs)

    def asks(page: FoundPage) -> bool:
        return is_closed_question(page.document.sentences[page.lead.focus], page.document.language)

    table = np.array([[*cues(p), asks(p), copies(p)] for p in near])
    shares = table.mean(axis=0) if near else np.zeros(4)
    support = max((found.chances[0] for found in sides.counting), default=0)
    return [*shares, *(shares > 0), *(shares * support)]


GROUPS: dict[str, Callable[[Sides], Sequence[float]]] = {
    "origins": _origins,
    "leaning": _leaning,
    "together": _together,
    "rumour": _rumour,
}
