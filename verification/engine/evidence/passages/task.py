"""The task `passages`: which passages of a page help to check a claim."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Literal

import numpy as np
from pydantic import BaseModel

from verification.engine.baselines import checkthat
from verification.engine.evidence import estimators
from verification.engine.evidence.documents import Document
from verification.engine.evidence.findings import PassageLabel
from verification.engine.evidence.grouped import ClaimRecord, Features, GroupedTask, compute
from verification.engine.evidence.passages import features
from verification.engine.evidence.passages.features import Passages
from verification.engine.evidence.subject import Subject
from verification.engine.learning.heads import Array
from verification.engine.learning.model import Model
from verification.engine.learning.records import Answer
from verification.engine.learning.task import Recipe
from verification.engine.tools import Tools

USEFUL_ABOVE = 0.4
GROUPS = features.GROUPS | checkthat.PASSAGE_GROUPS


class PassageRecord(BaseModel):
    text: str
    label: Literal["useful", "not_useful"] | None = None


class PassagesRecord(ClaimRecord):
    passages: list[PassageRecord]


class PassagesTask(GroupedTask[PassagesRecord]):
    name = "passages"
    record_type = PassagesRecord
    units = "passages"
    labels = tuple(label.value for label in PassageLabel)
    positive = PassageLabel.USEFUL.value
    headline = "f1"
    recipes = {
        "default": Recipe(
            "The claim's words, the cross-encoder, the passage's place on its page and its "
            "sourcing, into extra trees",
            ("coverage", "wording", "rest of page", "cross-encoder", "position", "sourcing"),
            estimators.extra_trees,
        ),
        "paper": Recipe(
            "The paper's subtask C: a linear support vector machine",
            ("bag of words", "names", "quotes", "similarity"),
            estimators.linear_svm,
        ),
    }

    def fold_key(self, record: PassagesRecord) -> str:
        return record.group or record.claim

    def describe(
        self, records: Sequence[PassagesRecord], groups: Sequence[str], tools: Tools
    ) -> Iterator[Features]:
        for record in records:
            # A blank passage still needs its row, so it becomes a dash.
            texts = [passage.text.strip() or "-" for passage in record.passages] or ["-"]
            subject = Subject.of(record.claim, record.lang)
            document = Document(subject, "\n".join(texts), "", tools.encoders)
            starts = accumulate((len(text) + 1 for text in texts), initial=0)
            spans = zip(starts, texts, strict=False)
            excerpts = [document.between(start, start + len(text)) for start, text in spans]
            found = compute(GROUPS, groups, Passages(document, excerpts, tools))
            yield {group: rows[: len(record.passages)] for group, rows in found.items()}

    def row_weights(self, records: Sequence[PassagesRecord]) -> Array:
        """A passage then passes the cut when it looks more like the useful ones than the rest."""
        useful = np.array([gold == self.positive for r in records for gold in self.golds(r)])
        leaning = 2 * np.where(useful, USEFUL_ABOVE, 1 - USEFUL_ABOVE)
        return np.asarray(self.balanced_weights(records) * leaning)

    def answer(self, model: Model, examples: Sequence[Features]) -> list[list[Answer]]:
        scores = model.probabilities(self.matrix(model, examples), [self.positive])[:, 0]
        ends = np.cumsum([len(example[model.card.groups[0]]) for example in examples])
        return [
            [Answer(self.labels[score < USEFUL_ABOVE], score) for score in part.tolist()]
            for part in np.split(scores, ends[:-1])
        ]
