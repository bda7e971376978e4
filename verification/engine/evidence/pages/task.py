"""The task `pages`: the ranking and the labels of a claim's pages."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from scipy.special import expit, logit

from verification.engine.baselines import checkthat
from verification.engine.claims.claim import Claim
from verification.engine.evidence import estimators
from verification.engine.evidence.findings import PageLabel, Stance
from verification.engine.evidence.found import Evidence, FoundPage
from verification.engine.evidence.grouped import Features, GroupedTask, compute
from verification.engine.evidence.judgements import DECISIVE
from verification.engine.evidence.matcher import Matcher
from verification.engine.evidence.pages import features
from verification.engine.evidence.pages.records import PagesRecord, read_pages
from verification.engine.evidence.verdict.sides import Sides, find_sides
from verification.engine.learning import metrics
from verification.engine.learning.folds import fold_of
from verification.engine.learning.heads import Array, Matrix, fit_head
from verification.engine.learning.model import MAIN, Model
from verification.engine.learning.records import Answer, Case
from verification.engine.learning.task import Recipe
from verification.engine.text.language import detect_language
from verification.engine.tools import Tools

_PAIRS = "pairs"  # the head that says which of two pages is the more useful
_RELEVANCE = "cross-encoder"  # the group, and the head that reads it alone
_SAYS = "says"  # not a feature: what `page_says` gives for each page
_PLACES = "places"  # of the pages that were read, among all of the record's
_UNREAD = Answer(PageLabel.NOT_RELEVANT, 0.0, {"label": None})
_USEFUL = (PageLabel.VERY_USEFUL, PageLabel.USEFUL)
_OWN = ("rank", "coverage", "cross-encoder", "focus", "agreement", "similarity", "links")
GROUPS = features.GROUPS | checkthat.PAGE_GROUPS
_ABOUT_IT = -3.0  # the cross-encoder's score, under which shared words are a coincidence
_WORTH_READING = DECISIVE / 2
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
            "Keyword coverage, the claim's names and the cross-encoder, into extra trees",
            (*_OWN, "missing names"),
            estimators.extra_trees,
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
            claim = Claim(record.claim, record.lang or detect_language(record.claim))
            pages = read_pages(record.pages, record.folder, claim)
            evidence = Evidence(Matcher(claim, tools), pages)
            example = describe_pages(evidence, groups, pages)
            if _RELEVANCE in groups:  # the published recipes use no neural model
                fold = fold_of(self.fold_key(record)) if tools.out_of_fold else None
                parts = find_sides(evidence, fold)
                example[_SAYS] = np.array([page_says(page, parts) for page in evidence.pages])
            yield example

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
        elif _RELEVANCE in model.card.groups:
            alone = self.matrix(model.with_card(groups=(_RELEVANCE,)), examples)[kept]
            # Invented pages teach the trees about short texts, and are too easy to teach an order.
            weights = np.where([records[at].invented for at in claims], 0.01, 1)
            heads[_RELEVANCE] = fit_head(estimators.linear(), alone, golds.tolist(), weights)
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
        if _RELEVANCE in model.heads:
            # Trees label best, and the cross-encoder alone orders the first pages best.
            alone = model.probabilities(example[_RELEVANCE], _USEFUL, _RELEVANCE).sum(axis=1)
            scores = expit(logit(np.clip([scores, alone], 0.001, 0.999)).mean(axis=0))
        # Dividing by the root of each label's share stops the commonest from swallowing the rest.
        leaning = chances / np.sqrt(np.maximum(model.card.settings["shares"], 1e-3))
        for at, place in enumerate(np.flatnonzero(read)):
            label, score = self.labels[leaning[at].argmax()], min(float(scores[at]), 1.0)
            says = example[_SAYS][at] if _SAYS in example else 0
            answers[place] = Answer(final_label(label, says).value, final_score(score, says))
        return answers


def page_says(page: FoundPage, parts: Sequence[Sides]) -> float:
    """How much the page turned out to say of the claim: the confidence of its surest side, a little
    if it comes closest of all pages without taking one, or else nothing."""
    says = 0.0
    for part in parts:
        near = [found for found in part.judgements if found.is_near]
        closest = max(near, key=lambda found: found.coverage, default=None)
        for found in (found for found in near if found.page is page):
            if found.stance is not Stance.NEUTRAL:
                says = max(says, found.confidence)
            elif found is closest and page.relevance > _ABOUT_IT:
                says = max(says, _WORTH_READING)
    return says


def final_label(label: str, says: float) -> PageLabel:
    """The model's label, put right by what the page was found to say.

    No public data has `very_useful`: here it is any page that takes a side.
    """
    if says > _WORTH_READING:
        return PageLabel.VERY_USEFUL
    return PageLabel.USEFUL if says and label not in _USEFUL else PageLabel(label)


def final_score(score: float, says: float) -> float:
    """A page that turned out to say something moves up."""
    return float(expit(logit(score) + says)) if says else score


def describe_pages(evidence: Evidence, groups: Sequence[str], pages: Sequence[object]) -> Features:
    """Features for the pages that have text, and their places among `pages`."""
    read = {id(found.page) for found in evidence.pages}
    places = np.array([id(page) in read for page in pages], dtype=bool)
    return {_PLACES: places} | (compute(GROUPS, groups, evidence) if read else {})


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
