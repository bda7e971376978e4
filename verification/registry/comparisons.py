"""Compare a candidate with the active model, on records that neither was trained on."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import compress

from django.db import transaction
from django.utils.translation import gettext as _
from pydantic import BaseModel

from verification.accounts.models import User
from verification.audit.trail import record
from verification.engine.learning import metrics, training
from verification.engine.learning.model import Measurement, Model
from verification.engine.learning.records import Case, Record
from verification.engine.learning.training import AnyTask, Progress
from verification.engine.tools import Tools
from verification.registry.candidates import Trained
from verification.registry.excerpts import RecordExcerpt, excerpt
from verification.registry.models import Comparison
from verification.registry.seen import are_new
from verification.registry.versions import RegistryError

MIN_GROUPS = 10  # a bootstrap over fewer claims or texts gives no usable interval
MAX_DIFFERENCES = 200
# Fields that are filled in, or changed, on the way to a model.
_NOT_CONTENT = {
    "id",
    "lang",
    "group",
    "data_set",
    "folder",
    "terms",
    "candidates",
    "rarity",
    "writer_codes",
    "measure_only",
}


class Gain(StrEnum):
    BETTER = "better"  # the whole interval of the gain is above zero
    NO_WORSE = "no_worse"
    WORSE = "worse"  # it scored lower, even if chance could explain that
    UNMEASURED = "unmeasured"


class Measured(BaseModel, frozen=True):
    candidate: Measurement
    baseline: Measurement
    gain: Measurement


class Difference(BaseModel, frozen=True):
    record: str  # its `reference`
    row: int
    truth: str
    candidate: str
    baseline: str


class ComparisonResult(BaseModel, frozen=True):
    outcome: Gain
    headline: str
    cross_validated: bool
    records: int
    left_out: int  # because one of the models was trained on them
    figures: dict[str, Measured]
    fixed: int  # answers that only the candidate has right
    new_mistakes: int  # and that only the baseline has
    differences: list[Difference]

    @property
    def is_a_tie(self) -> bool:
        """These records cannot tell the two models apart, though others may."""
        headline = self.figures.get(self.headline)
        return headline is not None and not (headline.gain.value or self.differences)


@dataclass(frozen=True)
class Benchmark:
    """One task's active model, and the records on which a candidate is held against it."""

    task: AnyTask
    baseline: Model
    records: Sequence[Record]
    tools: Tools
    progress: Progress

    def against_model(self, candidate: Model) -> ComparisonResult:
        unseen = list(compress(self.records, are_new(self.records, candidate, self.baseline)))
        if not unseen:
            raise RegistryError(
                _("One of the two models was trained on all of this data. Choose other data.")
            )
        cases, before = self._score(candidate, unseen), self._score(self.baseline, unseen)
        return self._result(cases, before, cross_validated=False)

    def against_held_out(self, trained: Trained) -> ComparisonResult:
        """With the candidate's cross-validated answers, so that few records need not be split."""
        new = are_new([case.record for case in trained.held_out], self.baseline)
        cases = list(compress(trained.held_out, new))
        before = list(compress(trained.before, new))
        before = before or self._score(self.baseline, [case.record for case in cases])
        return self._result(cases, before, cross_validated=True)

    def _score(self, model: Model, records: Sequence[Record]) -> list[Case]:
        return training.score(self.task, model, records, self.tools, self.progress)

    def _result(
        self, cases: Sequence[Case], before: Sequence[Case], *, cross_validated: bool
    ) -> ComparisonResult:
        figures = _figures(self.task, cases, before)
        changed = _differences(cases, before)
        fixed = [found for found in changed if found.candidate == found.truth]
        new_mistakes = [found for found in changed if found.baseline == found.truth]
        others = [
            found for found in changed if found.truth not in (found.candidate, found.baseline)
        ]
        # New mistakes first: they are what an admin most needs to see before promoting.
        shown = new_mistakes[: MAX_DIFFERENCES // 2] + fixed + others
        return ComparisonResult(
            outcome=_outcome(figures.get(self.task.headline)),
            headline=self.task.headline,
            cross_validated=cross_validated,
            records=len(cases),
            left_out=len(self.records) - len(cases),
            figures=figures,
            fixed=len(fixed),
            new_mistakes=len(new_mistakes),
            differences=shown[:MAX_DIFFERENCES],
        )


def reference(found: Record) -> str:
    """Names a record by its content, so that its text can be looked up and need not be copied."""
    content = found.model_dump(exclude=_NOT_CONTENT)
    return hashlib.sha256(ascii(content).encode()).hexdigest()[:16]


def examples(
    task: AnyTask, result: ComparisonResult, records: Sequence[Record]
) -> list[tuple[Difference, RecordExcerpt]]:
    """The differences whose records are still to be had, with their text."""
    named = {reference(found): found for found in records}
    return [
        (difference, excerpt(task, named[difference.record], difference.row))
        for difference in result.differences
        if difference.record in named
    ]


@transaction.atomic
def keep(
    result: ComparisonResult,
    candidate: str,
    baseline: str,
    sources: Sequence[str],
    actor: User | None,
) -> Comparison:
    comparison = Comparison.objects.create(
        candidate_id=candidate,
        baseline_id=baseline,
        sources=list(sources),
        result=result.model_dump(mode="json"),
        created_by=actor,
    )
    headline = result.figures.get(result.headline)
    facts = {
        "model": candidate,
        "against": baseline,
        "outcome": result.outcome,
        "records": result.records,
        "gain": headline.gain.model_dump() if headline else None,
    }
    record("model.compared", actor=actor, facts=facts)
    return comparison


def _figures(task: AnyTask, cases: Sequence[Case], before: Sequence[Case]) -> dict[str, Measured]:
    keys = [task.fold_key(case.record) for case in cases]
    if len(set(keys)) < MIN_GROUPS:
        return {}
    twin = {id(case): old for case, old in zip(cases, before, strict=True)}

    def measure_both(sample: Sequence[Case]) -> dict[str, float]:
        """On one and the same sample, so that the gain gets an interval of its own."""
        new, old = task.measure(sample), task.measure([twin[id(case)] for case in sample])
        return {
            f"{side} {name}": value
            for name in new
            if name in old
            for side, value in zip(
                Measured.model_fields, (new[name], old[name], new[name] - old[name]), strict=True
            )
        }

    found = metrics.with_intervals(cases, keys, measure_both)
    return {
        name: Measured(**{side: found[f"{side} {name}"] for side in Measured.model_fields})
        for name in dict.fromkeys(key.partition(" ")[2] for key in found)
    }


def _outcome(headline: Measured | None) -> Gain:
    if headline is None:
        return Gain.UNMEASURED
    if headline.gain.value < 0:
        return Gain.WORSE
    return Gain.BETTER if headline.gain.low > 0 else Gain.NO_WORSE


def _differences(cases: Sequence[Case], before: Sequence[Case]) -> list[Difference]:
    found = []
    for case, earlier in zip(cases, before, strict=True):
        rows = enumerate(zip(case.golds, case.answers, earlier.answers, strict=True))
        changed = [
            (row, gold, new, old) for row, (gold, new, old) in rows if new.label != old.label
        ]
        name = reference(case.record) if changed else ""
        found += [
            Difference(record=name, row=row, truth=gold, candidate=new.label, baseline=old.label)
            for row, gold, new, old in changed
            if gold is not None
        ]
    return found
