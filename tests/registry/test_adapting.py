import random
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from sklearn.ensemble import ExtraTreesClassifier

from tests.registry import toy
from verification.engine.evidence.stance.task import StanceTask
from verification.engine.learning import training
from verification.engine.learning.adaptation import ADAPT, adapt
from verification.engine.learning.files import read_model, write_model
from verification.engine.learning.folds import fold_of
from verification.engine.learning.kept_rows import MOST_VALUES, Rows, kept_rows, to_keep
from verification.engine.learning.model import ADJUSTMENT, MAIN, fold_head
from verification.engine.learning.task import Recipe
from verification.engine.tools import Tools
from verification.registry.recalibration import recalibrate

TOOLS = Tools(None, {})


def accuracy(model, records, task=None):
    task = task or toy.ToyTask()
    return task.measure(training.score(task, model, records, None))["macro_f1"]


class Dense(toy.ToyTask):
    """The same words as a few dense features."""

    def matrix(self, model, examples):
        words = [word for domain in (toy.BUDGET, toy.SPORT) for side in domain for word in side]
        found = np.array([[word in text for word in words] for text in examples], dtype=float)
        return 2 * found - 0.1


class Trees(Dense):
    recipes = {
        "default": Recipe("Trees", ("words",), lambda: ExtraTreesClassifier(5, random_state=0))
    }


class Folded(Dense):
    conclude = StanceTask.conclude


def dense(task, texts):
    return sparse.csr_matrix(task.matrix(task.blank_model("default"), texts)).toarray()


def fitted(task, records):
    texts = [record.text for record in records]
    return task.fit(task.blank_model("default"), records, texts).keeping_rows()


def as_saved(model):
    return read_model(write_model(model))


def with_anchors_only(model):
    """As the first release wrote its files: rows of measures without their labels."""
    kept = kept_rows(model.arrays)
    return as_saved(replace(model, arrays={"anchors": kept.values}) if kept else model)


def adapted_to(task, base, records):
    return as_saved(adapt(task, base, records, TOOLS, recalibrate=recalibrate).model)


def test_a_few_dozen_records_teach_a_new_domain_and_keep_the_old(base):
    adapted = toy.trained(toy.records(toy.SPORT, 40), ADAPT, base)
    sport, budget = toy.records(toy.SPORT, 200, seed=1), toy.records(toy.BUDGET, 200, seed=1)
    assert accuracy(base, sport) < 0.65
    assert accuracy(adapted, sport) > 0.9
    assert accuracy(adapted, budget) > 0.9
    assert accuracy(toy.trained(toy.records(toy.SPORT, 40)), budget) < 0.65
    assert adapted.card.parent == base.id
    assert [found.records for found in adapted.card.training_sets] == [300, 40]


@pytest.mark.parametrize("task", [Dense(), Trees()])
@pytest.mark.parametrize("saved", [as_saved, with_anchors_only])
def test_measures_are_learnt_again_with_the_rows_that_the_file_keeps(task, saved):
    base = saved(fitted(task, toy.records(toy.BUDGET, 200)))
    adapted = adapted_to(task, base, toy.records(toy.SPORT, 60))
    for domain in (toy.SPORT, toy.BUDGET):
        assert accuracy(adapted, toy.records(domain, 100, seed=1), task) == 1


def test_the_heads_that_feed_another_model_learn_too_but_never_from_their_own_fold():
    task, sport = Folded(), toy.records(toy.SPORT, 300)
    # Only the records of fold 0 use the word "goals".
    sport = [r for r in sport if "goals" not in r.text or fold_of(r.id) == 0]
    base = training.train(task, toy.records(toy.BUDGET, 100), TOOLS)[0]
    adapted = adapted_to(task, base, sport)
    rows = task.matrix(adapted, ["goals", "medals"])
    blind, other = (adapted.probabilities(rows, ["checkworthy"], fold_head(n)) for n in (0, 1))
    assert min(blind[1], *other) > 0.9 > blind[0]


@pytest.mark.parametrize("task", [toy.ToyTask(), Dense()])
def test_a_file_with_an_adjustment_answers_by_it_in_every_fold_and_can_be_built_on(task):
    plain = with_anchors_only(fitted(task, toy.records(toy.BUDGET, 100)))
    nothing, medals = dense(task, ["", "medals"])
    step = 10 * (medals - nothing) / ((medals - nothing) ** 2).sum()
    adjustment = np.outer([*step, -step @ nothing], [1, 0])
    heads = {**plain.heads, fold_head(0): plain.heads[MAIN]}
    old = as_saved(replace(plain, heads=heads, arrays={**plain.arrays, ADJUSTMENT: adjustment}))
    others = [r for r in toy.records(toy.SPORT, 80) if "medals" not in r.text]
    new = adapted_to(task, old, others)
    assert ADJUSTMENT not in new.arrays
    for model, head in ((old, MAIN), (old, fold_head(0)), (new, MAIN)):
        assert model.probabilities(task.matrix(old, ["medals"]), ["checkworthy"], head) > 0.9


@settings(max_examples=10)
@given(count=st.integers(1, 3000), seed=st.integers(0, 99))
def test_kept_rows_stay_small_and_weigh_about_as_much_as_all_of_them(count, seed):
    chance = np.random.default_rng(seed)
    weights = chance.choice([1.0, 10.0], count)
    rows = Rows(chance.random((count, 400)), np.full(count, "a"), weights, np.zeros(count))
    kept = kept_rows(to_keep(rows))
    assert kept.values.size < 1.1 * MOST_VALUES
    assert kept.weights.sum() == pytest.approx(weights.sum(), rel=0.1)


def test_no_single_text_can_be_read_from_the_kept_n_grams():
    assert not fitted(toy.ToyTask(), toy.records(toy.BUDGET, 18)).arrays
    assert len(fitted(toy.ToyTask(), toy.records(toy.BUDGET, 40)).arrays["anchors"]) == 4


@settings(max_examples=4)
@given(seed=st.integers(1, 10_000))
def test_labels_that_are_noise_leave_the_model_as_good_as_it_was(base, seed):
    chance = random.Random(seed)
    noise = toy.records(toy.SPORT, 40, seed)
    for record in noise:
        record.label = chance.choice(toy.ToyTask.labels)
    assert accuracy(toy.trained(noise, ADAPT, base), toy.records(toy.BUDGET, 100, seed=1)) > 0.95


@pytest.mark.parametrize("copies", [1, 30])
def test_three_records_change_nothing_however_often_they_are_repeated(base, copies):
    few = toy.records(toy.BUDGET, 3, seed=1, lying=True)
    repeated = [r.model_copy(update={"id": f"{r.id}-{n}"}) for r in few for n in range(copies)]
    adapted = toy.trained(repeated, ADAPT, base)
    assert np.array_equal(adapted.heads[MAIN].weights, base.heads[MAIN].weights)


def test_a_second_round_keeps_what_the_first_taught(base):
    first = toy.trained(toy.records(toy.SPORT, 40), ADAPT, base)
    second = toy.trained(toy.records(toy.BUDGET, 40, seed=2), ADAPT, first)
    assert accuracy(second, toy.records(toy.SPORT, 200, seed=1)) > 0.9


@pytest.mark.parametrize("task", [toy.ToyTask(), Dense()])
def test_records_of_one_label_do_not_unlearn_the_other(task):
    # All that these records teach is "say other", which is wrong for half of the old domain.
    skewed = [r.model_copy(update={"label": "other"}) for r in toy.records(toy.SPORT, 100)]
    adapted = adapted_to(task, fitted(task, toy.records(toy.BUDGET, 200)), skewed)
    assert accuracy(adapted, skewed, task) > 0.95
    assert accuracy(adapted, toy.records(toy.BUDGET, 100, seed=1), task) > 0.95
