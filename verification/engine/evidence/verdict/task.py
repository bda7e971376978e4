"""The task `verdict`: the chance that a claim is true, and whether the evidence settles it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Literal, Self

import numpy as np
from pydantic import BaseModel, model_validator

from verification.engine.claims.claim import Claim
from verification.engine.claims.kinds import uncheckable
from verification.engine.evidence import estimators
from verification.engine.evidence.dossier import Dossier
from verification.engine.evidence.findings import VerdictLabel
from verification.engine.evidence.grouped import ClaimRecord, Features, GroupedTask
from verification.engine.evidence.pages.records import PageRecord, read_pages
from verification.engine.evidence.standing import standings
from verification.engine.evidence.verdict.deciding import CALLED, decide, tally
from verification.engine.evidence.verdict.features import GROUPS, Hearing
from verification.engine.evidence.verdict.hearing import hear
from verification.engine.languages import LANGUAGES
from verification.engine.learning import metrics
from verification.engine.learning.heads import Array
from verification.engine.learning.model import Model
from verification.engine.learning.records import Answer, Case
from verification.engine.learning.task import Recipe
from verification.engine.learning.training import fold_of
from verification.engine.text.language import detect_language
from verification.engine.tools import Tools

Label = Literal["supported", "refuted", "conflicting", "insufficient"]
# Not features, but what `decide` needs beside the score.
_SIDES = "sides"
_WITHHELD = "withheld"


class Evidence(BaseModel):
    url: str | None = None
    text: str | None = None


class VerdictRecord(ClaimRecord):
    """A line of a `verdict` data set, or of a `pages` one that gives the claim's truth."""

    evidence: list[Evidence] = []
    label: Label | None = None
    pages: list[PageRecord] = []
    verdict: Label | None = None

    @model_validator(mode="after")
    def _unknown_truth(self) -> Self:
        """A `pages` line whose truth is null is a sound line, with nothing to learn from."""
        if self.pages and not self.verdict:
            self.verdict = "insufficient"
        return self


class VerdictTask(GroupedTask[VerdictRecord]):
    name = "verdict"
    record_type = VerdictRecord
    labels = tuple(label.value for label in CALLED)
    positive = VerdictLabel.SUPPORTED.value
    recipes = {
        "default": Recipe(
            "The stances of separate origins, into a linear model",
            ("origins", "leaning", "entailment", "closeness"),
            partial(estimators.linear, 0.02),
        ),
        "paper": Recipe(
            "The paper's subtask D: gradient boosting",
            ("similarity", "relevant pages", "popularity", "sentiment"),
            estimators.boosted,
        ),
    }

    def golds(self, record: VerdictRecord) -> list[str | None]:
        """The score is learnt from true and false claims alone."""
        label = record.label or record.verdict
        return [label if label in CALLED else None]

    def describe(
        self, records: Sequence[VerdictRecord], groups: Sequence[str], tools: Tools
    ) -> Iterator[Features]:
        for record in records:
            listed = record.pages or [PageRecord(url=e.url, text=e.text) for e in record.evidence]
            pages = read_pages(listed, record.folder)
            claim = Claim(record.claim, record.lang or detect_language(record.claim))
            dossier = Dossier(claim, pages, tools)
            fold = fold_of(self.fold_key(record)) if tools.out_of_fold else None
            yield describe_hearing(
                Hearing(dossier, hear(dossier, standings(dossier), fold)), groups
            )

    def row_weights(self, records: Sequence[VerdictRecord]) -> Array:
        return self.balanced_weights(records)

    def answer(self, model: Model, examples: Sequence[Features]) -> list[list[Answer]]:
        answers = []
        for example in examples:  # one at a time, since a batch changes the last digits
            score = model.probabilities(self.matrix(model, [example]), [self.positive]).item()
            label = str(example[_WITHHELD]) or decide(score, example[_SIDES]).value
            answers.append([Answer(label, score)])
        return answers

    def conclude(self, model: Model, cases: Sequence[Case], folds: Mapping[int, Model]) -> Model:
        return model.with_settings(track_record=tally(cases))

    def measure(self, cases: Sequence[Case]) -> dict[str, float]:
        """`macro_f1` forces true or false. `called` is the share that got such a verdict unforced,
        and `right` the share of those that were right."""
        golds, labels, scores = metrics.flatten(cases)
        if not len(golds):
            return {}
        called = np.isin(labels, CALLED)
        figures = {
            "macro_f1": metrics.macro_f1(golds, np.where(scores >= 0.5, *self.labels)),
            "called": float(called.mean()),
        }
        return figures | (
            {"right": float((golds == labels)[called].mean())} if called.any() else {}
        )


def describe_hearing(hearing: Hearing, groups: Sequence[str]) -> Features:
    claim = hearing.dossier.subject
    withheld = ""
    if uncheckable(claim.text, claim.language):
        withheld = VerdictLabel.NOT_CHECKABLE.value
    elif claim.language not in LANGUAGES:
        withheld = VerdictLabel.INSUFFICIENT.value
    features = {group: np.array([GROUPS[group](hearing)], dtype=np.float32) for group in groups}
    return features | {_SIDES: hearing.sides, _WITHHELD: np.array(withheld)}
