"""Feature groups for the stance of a passage. Each gives one reading's values."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy.special import softmax

from verification.engine.evidence.cues import Cue, count_cues
from verification.engine.evidence.documents import share
from verification.engine.evidence.stance.reading import Reading
from verification.engine.text.quantities.agreement import Agreement


def _entailment(reading: Reading) -> list[float]:
    entailed, neutral, contradicted = reading.logits
    return [entailed - neutral, contradicted - neutral, *softmax(reading.logits)]


def _closeness(reading: Reading) -> list[float]:
    """A contradiction counts only as far as the passage is about the claim."""
    excerpt = reading.excerpt
    coverage = excerpt.coverage
    on_page = coverage if excerpt.document.foreign else share(excerpt.document.terms_within())
    entailed, _, contradicted = softmax(reading.logits)
    near = [reading.relevance / 5, coverage]
    return [*near, on_page, *np.outer([entailed, contradicted], near).ravel()]


def _names(reading: Reading) -> list[float]:
    count = max(len(reading.names), 1)
    return [len(reading.absent_from_passage) / count, len(reading.absent_from_page) / count]


def _quantities(reading: Reading) -> list[float]:
    agreement = reading.comparison.agreement
    differs = agreement is Agreement.DIFFERS
    return [
        agreement is Agreement.AGREES,
        agreement is Agreement.INCOMPARABLE,
        differs,
        differs * reading.excerpt.coverage,
    ]


def _voice(reading: Reading) -> list[float]:
    """Whether the page asserts what it mentions, passes it on, or calls it untrue."""
    passage, coverage = reading.excerpt.plain, reading.excerpt.coverage
    # Calling something untrue tells against a claim that it happened, not one that it did not.
    against = 0.0 if reading.negated else coverage

    def on_page(cue: Cue) -> float:
        return float(np.log1p(count_cues(cue, reading.page, reading.language)))

    denies = [reading.adds("denial", text) for text in (passage, reading.after, reading.title)]
    rumour = reading.adds("rumour", passage)
    return [
        *(against * found for found in denies),
        against * on_page("denial"),
        against * (rumour and any(denies)),
        against * reading.adds("negation", reading.focus),
        (coverage - against) * denies[0],
        rumour,
        on_page("rumour"),
        reading.adds("hedge", reading.focus),
        on_page("hedge"),
        coverage * reading.adds("confirmation", passage),
        bool(reading.excerpt.questions),
        max(reading.reply, 0) ** 2,
        min(reading.reply, 0) ** 2,
    ]


GROUPS: dict[str, Callable[[Reading], Sequence[float]]] = {
    "entailment": _entailment,
    "closeness": _closeness,
    "names": _names,
    "quantities": _quantities,
    "voice": _voice,
    "vector": lambda reading: reading.vector.tolist(),
}
