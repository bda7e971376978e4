"""Cuts that hold for authors whom the model has never seen.

False alarms fall on the few authors who range widely, so a rate over all authors says little of
one newsroom. Each data set's authors are therefore dealt into panels, the cut has to hold in every
panel, and the rate that is stated is the worst panel's.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from verification.engine.flags.authorship.lineup import COHORT
from verification.engine.flags.authorship.problems import SAME
from verification.engine.flags.flag import Flag, Rate
from verification.engine.flags.thresholds import FEWEST_ORDINARY, HeldOut, held_out
from verification.engine.learning.model import Model
from verification.engine.learning.records import Case

_MOST_PANELS = 8
_BYLINES_A_PANEL = 60  # true ones, at least; a few of them will be too short to assess
_USUAL = 0.85  # of true bylines


def in_panels(cases: Sequence[Case]) -> list[Case]:
    """The same cases, with each panel of whole authors as a data set of its own."""
    bylines: dict[str, Counter[str]] = defaultdict(Counter)
    for case in cases:
        bylines[case.record.data_set][case.record.group] += case.golds[0] == SAME
    panels = {}
    for name, by_author in bylines.items():
        sizes = [0] * max(1, min(_MOST_PANELS, by_author.total() // _BYLINES_A_PANEL))
        for author, count in by_author.most_common():
            smallest = sizes.index(min(sizes))
            sizes[smallest] += count
            panels[name, author] = {"data_set": f"{name} {smallest}"}
    return [
        replace(c, record=c.record.model_copy(update=panels[c.record.data_set, c.record.group]))
        for c in cases
    ]


def with_unmeasured(model: Model, cases: Sequence[Case]) -> Model:
    """Note the languages that have a full cohort of impostors and no bylines, and their stand-ins.

    Those are the languages that the model was measured in, and learnt nothing from either.
    """
    learnt = {
        case.answers[0].extra["language"]
        for case in cases
        if case.golds[0] and not case.record.measure_only
    }
    lacking = sorted(set(model.card.settings["impostors"]) - set(held_out(model)))
    enough = [name for name in lacking if len(model.arrays[f"{name}.writers"]) >= COHORT]
    return model.with_settings(unmeasured=enough, stand_ins=sorted(set(held_out(model)) - learnt))


def stand_in(model: Model, language: str) -> HeldOut | None:
    """The scores that set the cut of an unmeasured language."""
    settings = model.card.settings
    others = [own for name, own in held_out(model).items() if name in settings.get("stand_ins", ())]
    if not others or language not in settings.get("unmeasured", ()):
        return None
    panels = tuple(panel for found in others for panel in found.ordinary)
    return HeldOut(panels, np.concatenate([found.suspect for found in others]))


def leans_to_another(score: float, scores: HeldOut) -> bool:
    """Whether another writer is likelier than not, and few true bylines score as high.

    The model's probabilities run high in a language that it learnt nothing from.
    """
    return score > max(0.5, float(np.quantile(np.concatenate(scores.ordinary), _USUAL)))


def with_rates(flag: Flag, own: HeldOut | None, threshold: float) -> Flag:
    """`own` has the scores in the flag's language. Without them, no rate may be stated."""
    if own is None:
        return replace(flag, false_alarms=None, caught=None)
    cut = own.at(flag.language, threshold).cut
    panels = [panel for panel in own.ordinary if len(panel) >= FEWEST_ORDINARY]
    rates = [Rate(int((panel > cut).sum()), len(panel)) for panel in panels]
    # The byline that the cut lies on counts too, or a small set would flatter its own cut.
    pooled = np.concatenate(own.ordinary)
    rates.append(Rate(int((pooled >= cut).sum()), len(pooled)))
    return replace(flag, false_alarms=max(rates, key=lambda rate: rate.share))
