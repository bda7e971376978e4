"""The task `checkworthy`: learn which sentences make a claim that is worth checking."""

import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any, Literal

import numpy as np
from pydantic import Field

from verification.engine.claims.features import ngrams, plain_wording, shapes
from verification.engine.languages import LANGUAGES
from verification.engine.learning.heads import Array, Matrix, fit_head
from verification.engine.learning.model import Model
from verification.engine.learning.records import Answer, Record
from verification.engine.learning.task import Recipe, Task
from verification.engine.text.language import detect_language
from verification.engine.tools import Tools

_NGRAMS = ("characters", "words")
_NETWORK = "network"  # a second head, for what a linear one cannot read from the embedding
_ENOUGH_FOR_NETWORK = 2000
_SHAPE_WEIGHT = 0.2  # beside groups whose rows have unit length
_CHUNK = 256


class CheckworthyRecord(Record):
    text: str = Field(min_length=1)
    label: Literal["checkworthy", "other"] | None = None


@dataclass(frozen=True)
class Example:
    """One row of features that were worked out for many sentences at once."""

    batch: dict[str, Matrix]
    row: int


def _linear() -> Any:
    from sklearn.linear_model import LogisticRegression

    return LogisticRegression(solver="liblinear", dual=True, tol=0.1, random_state=0)


def _network() -> Any:
    from sklearn.neural_network import MLPClassifier

    return MLPClassifier((128,), alpha=0.03, max_iter=8, batch_size=128, random_state=0)


class CheckworthyTask(Task[CheckworthyRecord, Example]):
    name = "checkworthy"
    labels = ("checkworthy", "other")
    positive = "checkworthy"
    headline = "auc"
    record_type = CheckworthyRecord
    recipes = {
        "default": Recipe(
            "N-grams, figures and shape, with the multilingual sentence embedding",
            (*_NGRAMS, "shape", "meaning"),
            _linear,
        ),
        "ngrams": Recipe("Character and word n-grams alone", _NGRAMS, _linear),
    }

    def fold_key(self, record: CheckworthyRecord) -> str:
        return record.group or plain_wording(record.text)

    def describe(
        self, records: Sequence[CheckworthyRecord], groups: Sequence[str], tools: Tools
    ) -> Iterator[Example]:
        from scipy import sparse

        for start in range(0, len(records), _CHUNK):
            chunk = records[start : start + _CHUNK]
            texts = [plain_wording(record.text) for record in chunk]
            languages = [record.lang or detect_language(record.text) for record in chunk]
            batch = ngrams(texts) | {"shape": shapes([r.text for r in chunk], languages)}
            if "meaning" in groups:
                meaning = tools.encoders.embed(texts)
                # One shared copy carries over to Urdu and Greek; each language also has its own.
                own = [meaning * (np.array(languages) == name)[:, None] for name in LANGUAGES]
                batch["meaning"] = sparse.csr_matrix(np.hstack([meaning, *own]))
                # The factors bring both to the scale at which the network learns fastest.
                batch[_NETWORK] = sparse.csr_matrix(
                    np.hstack([4 * meaning, 2 * tools.encoders.word_vectors(texts)])
                )
            yield from (Example(batch, row) for row in range(len(chunk)))

    def prepare(
        self, model: Model, records: Sequence[CheckworthyRecord], examples: Sequence[Example]
    ) -> Model:
        from sklearn.feature_extraction.text import TfidfTransformer

        rarity = {
            group: TfidfTransformer().fit(_rows(examples, group)).idf_.astype(np.float16)
            for group in _NGRAMS
            if group in model.card.groups
        }
        return replace(model, arrays=rarity)

    def matrix(self, model: Model, examples: Sequence[Example]) -> Matrix:
        from scipy import sparse
        from sklearn.preprocessing import normalize

        blocks = []
        for group in model.card.groups:
            rows = _rows(examples, group)
            if group in _NGRAMS:
                rows.data = (1 + np.log(rows.data)) * model.arrays[group][rows.indices]
                rows = normalize(rows)
            blocks.append(rows * _SHAPE_WEIGHT if group == "shape" else rows)
        return sparse.hstack(blocks, format="csr", dtype=np.float32)

    def fit(
        self, model: Model, records: Sequence[CheckworthyRecord], examples: Sequence[Example]
    ) -> Model:
        from sklearn.exceptions import ConvergenceWarning

        model = super().fit(model, records, examples)
        kept = [at for at, record in enumerate(records) if record.label]
        if "meaning" not in model.card.groups or len(kept) < _ENOUGH_FOR_NETWORK:
            return model
        rows = _network_rows(model, [examples[at] for at in kept])
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            # It is stopped early on purpose: more passes only learn the labellers' noise.
            head = fit_head(_network(), rows, [str(records[at].label) for at in kept])
        return replace(model, heads={**model.heads, _NETWORK: head})

    def answer(self, model: Model, examples: Sequence[Example]) -> list[list[Answer]]:
        from scipy.special import expit, logit

        opinions = [model.probabilities(self.matrix(model, examples), self.labels)]
        if _NETWORK in model.heads:
            opinions.append(
                model.probabilities(_network_rows(model, examples), self.labels, _NETWORK)
            )
        scores = expit(logit(np.clip(np.array(opinions)[:, :, 0], 1e-6, 1 - 1e-6)).mean(axis=0))
        return [[Answer(self.labels[int(score < 0.5)], float(score))] for score in scores]


def _rows(examples: Sequence[Example], group: str) -> Matrix:
    """Taken a batch at a time, which is many times faster than stacking single sparse rows."""
    from scipy import sparse

    runs = groupby(examples, key=lambda example: id(example.batch))
    members = (list(run) for _, run in runs)
    parts = [run[0].batch[group][[example.row for example in run]] for run in members]
    return sparse.vstack(parts, format="csr")


def _network_rows(model: Model, examples: Sequence[Example]) -> Array:
    shape = _rows(examples, "shape").toarray() * (0.5 if "shape" in model.card.groups else 0)
    return np.hstack([_rows(examples, _NETWORK).toarray(), shape])
