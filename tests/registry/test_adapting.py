import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.registry import toy
from verification.engine.learning import training
from verification.engine.learning.adaptation import ADAPT, adapt
from verification.engine.learning.anchors import with_anchors
from verification.engine.tools import Tools


def accuracy(model, records, task=None):
    task = task or toy.ToyTask()
    return task.measure(training.score(task, model, records, None))["macro_f1"]


class Dense(toy.ToyTask):
    """The same words as a few dense features, far from zero and on unequal scales."""

    def matrix(self, model, examples):
        words = [word for domain in (toy.BUDGET, toy.SPORT) for side in domain for word in side]
        found = np.array([[word in text for word in words] for text in examples], dtype=float)
        return (found + 2) * np.arange(1, len(words) + 1)


def test_a_few_dozen_records_teach_a_new_domain_and_keep_the_old(base):
    adapted = toy.trained(toy.records(toy.SPORT, 40), ADAPT, base)
    sport, budget = toy.records(toy.SPORT, 200, seed=1), toy.records(toy.BUDGET, 200, seed=1)
    assert accuracy(base, sport) < 0.65
    assert accuracy(adapted, sport) > 0.9
    assert accuracy(adapted, budget) > 0.9
    assert accuracy(toy.trained(toy.records(toy.SPORT, 40)), budget) < 0.65
    assert adapted.card.parent == base.id
    assert [found.records for found in adapted.card.training_sets] == [300, 40]


def test_dense_features_are_adjusted_on_their_own_scales():
    task = Dense()
    budget, sport = toy.records(toy.BUDGET, 200), toy.records(toy.SPORT, 60)
    base = task.fit(task.blank_model("default"), budget, [record.text for record in budget])
    adapted = adapt(task, base, sport, Tools(None, {})).model
    assert accuracy(adapted, toy.records(toy.SPORT, 100, seed=1), task) == 1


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
    assert adapted.card.settings["adjustment_strength"] == 0
    assert "adjustment" not in adapted.arrays


def test_a_second_round_keeps_what_the_first_taught(base):
    first = toy.trained(toy.records(toy.SPORT, 40), ADAPT, base)
    second = toy.trained(toy.records(toy.BUDGET, 40, seed=2), ADAPT, first)
    assert accuracy(second, toy.records(toy.SPORT, 200, seed=1)) > 0.9


def test_anchors_keep_what_new_records_would_unlearn():
    task, budget = Dense(), toy.records(toy.BUDGET, 200)
    bare = task.fit(task.blank_model("default"), budget, [record.text for record in budget])
    # All that these records teach is "say other", which is wrong for half of the old domain.
    skewed = [r.model_copy(update={"label": "other"}) for r in toy.records(toy.SPORT, 100)]

    def after_adapting(model):
        adapted = adapt(task, model, skewed, Tools(None, {})).model
        assert accuracy(adapted, skewed, task) == 1
        return accuracy(adapted, budget, task)

    assert after_adapting(bare) < 0.6
    assert after_adapting(with_anchors(task, bare, budget, None)) == 1
