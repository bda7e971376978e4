"""The task `pages`: the ranking and the labels of a claim's pages."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from verification.engine.claims.claim import Claim
from verification.engine.evidence import estimators
from verification.engine.evidence.dossier import Dossier
from verification.engine.evidence.findings import PageLabel
from verification.engine.evidence.grouped import Features, GroupedTask, compute
from verification.engine.evidence.pages.features import GROUPS
from verification.engine.evidence.pages.records import PagesRecord, read_page
from verification.engine.learning import metrics
from verification.engine.learning.heads import Array, Matrix, fit_head
from verification.engine.learning.model import MAIN, Model
from verification.engine.learning.records import Answer, Case
from verification.engine.learning.task import Recipe
from verification.engine.text.language import detect_language
from verification.engine.tools import Tools

_PAIRS = "pairs"  # the head that says which of two pages is the more useful
_PLACES = "places"  # of the pages that were read, among all of the record's
_UNREAD = Answer(PageLabel.NOT_RELEVANT, 0.0, {"label": None})
_USEFUL = (PageLabel.VERY_USEFUL, PageLabel.USEFUL)
_OWN = ("rank", "coverage", "cross-encoder", "focus", "agreement")
_PAIRWISE = ("pairwise", "paper-ranking")


class PagesTask(GroupedTask[PagesRecord]):
    name = "pages"
    record_type = PagesRecord
    units = "pages"
    labels = tuple(label.value for label in PageLabel)
    positive = PageLabel.USEFUL.value
    headline = "ndcg"
    recipes = {
        "default": Recipe(
            "Keyword coverage and the cross-encoder, into a linear model and extra trees",
            _OWN,
            estimators.linear_and_trees,
        ),
        "pairwise": Recipe(
            "The same features, learning from pairs of pages", _OWN, estimators.linear
        ),
        "paper-ranking": Recipe(
            "The paper's subtask A: pairwise naive Bayes",
            ("rank", "segments", "similarity", "quotes", "links"),
            estimators.naive_bayes,
        ),
        "paper-labels": Recipe(
            "The paper's subtask B: a random forest",
            ("rank", "popularity", "segments", "names", "quotes", "url"),
            estimators.forest,
        ),
    }

    def fold_key(self, record: PagesRecord) -> str:
        return record.group or record.claim

    def describe(
        self, records: Sequence[PagesRecord], groups: Sequence[str], tools: Tools
    ) -> Iterator[Features]:
        for record in records:
            pages = [read_page(p, place, record.folder) for place, p in enumerate(record.pages, 1)]
            claim = Claim(record.claim, record.lang or detect_language(record.claim))
            yield describe_pages(Dossier(claim, pages, tools), groups, pages)

    def matrix(self, model: Model, examples: Sequence[Features]) -> Matrix:
        """A row for every page, so that rows and labels line up. An unread page's is zero."""
        read = np.concatenate([example[_PLACES] for example in examples])
        known = [example for example in examples if example[_PLACES].any()]
        rows = super().matrix(model, known) if known else np.zeros((0, 0))
        whole = np.zeros((len(read), rows.shape[1]), dtype=np.float32)
        whole[read] = rows
        return whole

    def fit(
        self, model: Model, records: Sequence[PagesRecord], examples: Sequence[Features]
    ) -> Model:
        golds = np.array([gold or "" for record in records for gold in self.golds(record)])
        claims = np.repeat(np.arange(len(records)), [len(record.pages) for record in records])
        kept = np.concatenate([example[_PLACES] for example in examples]) & (golds != "")
        rows, golds, claims = self.matrix(model, examples)[kept], golds[kept], claims[kept]
        estimator = self.recipes[model.card.recipe].estimator
        heads = {MAIN: fit_head(estimator(), rows, golds.tolist())}
        if model.card.recipe in _PAIRWISE:
            useful = np.isin(golds, _USEFUL)
            better, worse = np.nonzero((claims[:, None] == claims) & useful[:, None] & ~useful)
            gaps = rows[better] - rows[worse]
            wins = ["first"] * len(gaps) + ["second"] * len(gaps)
            heads[_PAIRS] = fit_head(estimator(), np.vstack([gaps, -gaps]), wins)
        shares = [float(np.mean(golds == label)) for label in self.labels]
        return replace(model, heads=heads).with_settings(shares=shares)

    def answer(self, model: Model, examples: Sequence[Features]) -> list[list[Answer]]:
        return [self._answer(model, example) for example in examples]

    def measure(self, cases: Sequence[Case]) -> dict[str, float]:
        golds, labels, _ = metrics.flatten(cases)
        if not len(golds):
            return {}
        merged = (np.where(found == "very_useful", "useful", found) for found in (golds, labels))
        figures = {"macro_f1": metrics.macro_f1(*merged)}
        if ranked := [pair for case in cases if (pair := _ndcg_and_baseline(case))]:
            ours, theirs = np.mean(ranked, axis=0).tolist()
            figures |= {"ndcg": ours, "ndcg_gain": ours - theirs}
        return figures

    def _answer(self, model: Model, example: Features) -> list[Answer]:
        read = example[_PLACES]
        answers = [_UNREAD] * len(read)
        if not read.any():
            return answers
        rows = self.matrix(model, [example])[read]
        chances = model.probabilities(rows, self.labels)
        scores = _wins(model, rows) if _PAIRS in model.heads else chances[:, :2].sum(axis=1)
        # Dividing by the root of each label's share stops the commonest from swallowing the rest.
        leaning = chances / np.sqrt(np.maximum(model.card.settings["shares"], 1e-3))
        for place, row, score in zip(np.flatnonzero(read), leaning, scores, strict=True):
            answers[place] = Answer(self.labels[row.argmax()], min(float(score), 1.0))
        return answers


def describe_pages(dossier: Dossier, groups: Sequence[str], pages: Sequence[object]) -> Features:
    """Features for the dossier's pages, and their places among `pages`."""
    read = set(map(id, dossier.pages))
    places = np.array([id(page) in read for page in pages], dtype=bool)
    return {_PLACES: places} | (compute(GROUPS, groups, dossier) if read else {})


def _wins(model: Model, rows: Array) -> Array:
    gaps = (rows[:, None] - rows).reshape(-1, rows.shape[1])
    return np.asarray(
        model.probabilities(gaps, ["first"], _PAIRS).reshape(len(rows), -1).mean(axis=1)
    )


def _ndcg_and_baseline(case: Case) -> tuple[float, float] | None:
    gains = np.array([gold in _USEFUL for gold in case.golds], dtype=float)
    if not gains.any():
        return None
    ranks = np.array([page.rank or place for place, page in enumerate(case.record.pages, 1)])
    scores = np.array([answer.score for answer in case.answers])
    return metrics.ndcg(gains, scores), metrics.ndcg(gains, -ranks)
