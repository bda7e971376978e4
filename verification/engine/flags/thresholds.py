"""From a model's held-out scores to the score at which a flag is raised.

Scores mean different things in different languages, so a flag's threshold is not a score. It is
the share of ordinary texts that may raise the flag, and each language gets the cut that gives it.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

import numpy as np

from verification.engine.flags.flag import Rate
from verification.engine.learning.heads import Array
from verification.engine.learning.model import Model

# Under the 5% that a desk is promised, since unseen news differs from the news measured.
DEFAULT_THRESHOLD = 0.03
LEEWAY = 1.5  # one data set may raise this many times the threshold
FEWEST_ORDINARY = 50  # held-out texts, for a language to count as validated
_FEWEST_IN_SET = 25  # a smaller set has its own limit from here, if it is a tenth of the language
FEWEST_SUSPECT = 20  # for the share that is caught to be worth stating
_UNMEASURED = 0.5  # of the threshold, where nothing shows what the false alarms would buy

_ORDINARY, _SUSPECT = "ordinary", "suspect"


@dataclass(frozen=True)
class OperatingPoint:
    language: str
    cut: float
    false_alarms: Rate
    caught: Rate | None
    in_hardest_set: Rate  # the false alarms where they were commonest


@dataclass(frozen=True)
class HeldOut:
    """One language's scores, from models that had not seen the texts."""

    ordinary: tuple[Array, ...]  # by data set
    suspect: Array

    @property
    def validated(self) -> bool:
        return sum(map(len, self.ordinary)) >= FEWEST_ORDINARY

    def at(self, language: str, threshold: float) -> OperatingPoint:
        """Each data set has a limit too, so that an easy one cannot hide a hard one."""
        pooled = np.concatenate(self.ordinary)
        fewest = np.clip(len(pooled) / 10, _FEWEST_IN_SET, FEWEST_ORDINARY)
        parts = [part for part in self.ordinary if len(part) >= fewest]
        measured = len(self.suspect) >= FEWEST_SUSPECT
        threshold *= 1 if measured else _UNMEASURED
        cut = max([_cut(pooled, threshold), *(_cut(part, LEEWAY * threshold) for part in parts)])
        caught = _rate(self.suspect, cut) if measured else None
        rates = [_rate(part, cut) for part in (pooled, *parts)]
        hardest = max(rates, key=lambda rate: rate.share)
        return OperatingPoint(language, cut, rates[0], caught, hardest)


def held_out(model: Model) -> dict[str, HeldOut]:
    """By language, for those that the model is validated in."""
    return {
        language: HeldOut(
            tuple(model.arrays[f"{_ORDINARY}.{language}.{part}"] for part in range(parts)),
            model.arrays[f"{_SUSPECT}.{language}"],
        )
        for language, parts in model.card.settings.get("held_out", {}).items()
    }


def keep_held_out(model: Model, scores: Mapping[str, HeldOut]) -> Model:
    kept = {language: found for language, found in sorted(scores.items()) if found.validated}
    arrays = dict(model.arrays)
    for language, found in kept.items():
        arrays[f"{_SUSPECT}.{language}"] = _stored(found.suspect)
        for number, part in enumerate(found.ordinary):
            arrays[f"{_ORDINARY}.{language}.{number}"] = _stored(part)
    parts = {language: len(found.ordinary) for language, found in kept.items()}
    model = replace(model, arrays=arrays).with_settings(held_out=parts)
    return model.with_card(languages=tuple(kept))


def operating_points(model: Model, threshold: float) -> list[OperatingPoint]:
    """What a threshold would catch and how many false alarms it would raise, by language."""
    return [found.at(language, threshold) for language, found in held_out(model).items()]


def with_threshold(model: Model, threshold: float | None) -> Model:
    """The model as it answers under an admin's threshold; None leaves the default."""
    if threshold is None:
        return model
    return replace(model.with_settings(threshold=threshold), id=model.id)


def threshold_of(model: Model) -> float:
    return float(model.card.settings.get("threshold", DEFAULT_THRESHOLD))


def _cut(scores: Array, share: float) -> float:
    return float(np.quantile(scores, max(0, 1 - share), method="higher"))


def _rate(scores: Array, cut: float) -> Rate:
    return Rate(int((scores > cut).sum()), len(scores))


def _stored(scores: Iterable[float]) -> Array:
    return np.array(sorted(scores), np.float32)
