"""The task `stance`: what a text says of a claim, judged by the sentences that cover it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

import numpy as np

from verification.engine.encoders.pretrained import READERS
from verification.engine.evidence import estimators
from verification.engine.evidence.documents import Document
from verification.engine.evidence.findings import PassageNote, Stance
from verification.engine.evidence.grouped import ClaimRecord, Features, GroupedTask
from verification.engine.evidence.judgements import DECISIVE, STANCES
from verification.engine.evidence.premises import Coverage
from verification.engine.evidence.relevance import relevance_of
from verification.engine.evidence.stance import cascade
from verification.engine.evidence.stance.features import GROUPS
from verification.engine.evidence.stance.guards import grounded, objection
from verification.engine.evidence.stance.signs import Signs, names_in
from verification.engine.evidence.subject import Subject
from verification.engine.learning.heads import Array
from verification.engine.learning.model import MAIN, Model, fold_head
from verification.engine.learning.records import Answer, Case
from verification.engine.learning.task import Recipe
from verification.engine.tools import Tools

_ALLOWED = "allowed"  # not a feature: for each side, whether no guard objects to it
_BATCH = 32
_LEANS = 0.35  # the chance of a side from which it is worth saying why it was not taken
_ALWAYS_TOLD = (PassageNote.UNPROVEN, PassageNote.ALLEGED, PassageNote.REPORTED)


class StanceRecord(ClaimRecord):
    text: str
    title: str = ""
    label: Literal["supports", "refutes", "neutral"] | None = None


class StanceChances(NamedTuple):
    chances: Array  # by `STANCES`, after the guards
    leaning: Array  # and before them
    note: PassageNote | None


class StanceTask(GroupedTask[StanceRecord]):
    name = "stance"
    record_type = StanceRecord
    labels = tuple(stance.value for stance in STANCES)
    positive = Stance.SUPPORTS.value
    feature_version = 3
    readers = READERS
    recipes = {
        "default": Recipe(
            "The readers' views, with closeness, names, figures and tone",
            tuple(GROUPS),
            estimators.linear_on_scaled,
        ),
        "plain": Recipe("The readers' views alone", ("readers",), estimators.linear_on_scaled),
    }

    def describe(
        self, records: Sequence[StanceRecord], groups: Sequence[str], tools: Tools
    ) -> Iterator[Features]:
        for start in range(0, len(records), _BATCH):
            for signs in read_records(records[start : start + _BATCH], tools):
                yield _describe(signs, groups)

    def fit(
        self, model: Model, records: Sequence[StanceRecord], examples: Sequence[Features]
    ) -> Model:
        """A side that a guard would overrule is not learnt, such as refuting by another name."""
        kept = [
            at
            for at, record in enumerate(records)
            if record.label not in STANCES[:2]
            or examples[at][_ALLOWED][0, self.labels.index(record.label)]
        ]
        return super().fit(model, [records[at] for at in kept], [examples[at] for at in kept])

    def row_weights(self, records: Sequence[StanceRecord]) -> Array:
        return np.array([record.weight for record in records])

    def answer(self, model: Model, examples: Sequence[Features]) -> list[list[Answer]]:
        return [
            [Answer(self.labels[row.argmax()], float(row[0]))]
            for row in self._chances(model, examples, MAIN)[0]
        ]

    def conclude(self, model: Model, cases: Sequence[Case], folds: Mapping[int, Model]) -> Model:
        """Keep each fold's head, so that the verdict can be fitted on out-of-fold stances."""
        held = {fold_head(fold): fitted.heads[MAIN] for fold, fitted in folds.items()}
        return replace(model, heads={**model.heads, **held})

    def weigh(
        self, read: Sequence[Signs], model: Model, fold: int | None
    ) -> Iterator[StanceChances]:
        """`fold` is that of a training claim, which the answering head must not have seen."""
        head = fold_head(fold) if fold is not None and fold_head(fold) in model.heads else MAIN
        for signs in read:  # one at a time, since a batch changes the last digits
            [chances], [leaning] = self._chances(model, [_describe(signs, model.card.groups)], head)
            seen = np.maximum(leaning, signs.views[0])[:2]
            leans = seen.max() >= _LEANS
            note = objection(signs, STANCES[seen.argmax() if leans else 0])
            if not (leans or note in _ALWAYS_TOLD):
                doubts = signs.adds("unproven", f"{signs.body} {signs.after}")
                note = PassageNote.UNPROVEN if doubts else None
            note = None if chances[:2].max() >= DECISIVE else note
            yield StanceChances(chances, leaning, note)

    def _chances(
        self, model: Model, examples: Sequence[Features], head: str
    ) -> tuple[Array, Array]:
        leaning = model.probabilities(self.matrix(model, examples), self.labels, head)
        sides = leaning[:, :2] * np.vstack([example[_ALLOWED] for example in examples])
        return np.column_stack([sides, 1 - sides.sum(axis=1)]).clip(0, 1), leaning


def read_records(records: Sequence[StanceRecord], tools: Tools) -> list[Signs]:
    """Each text is treated as a check treats a page."""
    documents = [
        Document(Subject.of(r.claim, r.lang), r.text, r.title, tools.encoders) for r in records
    ]
    scores = relevance_of([document.excerpts[0] for document in documents], tools.encoders)
    found = [
        Signs(premise, names_in(document.subject, tools), score)
        for document, score in zip(documents, scores.tolist(), strict=True)
        if (premise := Coverage(document).best())
    ]
    cascade.read_carefully(found, tools.encoders)
    return found


def _describe(signs: Signs, groups: Sequence[str]) -> Features:
    features = {group: np.array([GROUPS[group](signs)], dtype=np.float32) for group in groups}
    allowed = [grounded(signs, side) and not objection(signs, side) for side in STANCES[:2]]
    return features | {_ALLOWED: np.array([allowed])}
