import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score

from verification.engine.learning import metrics
from verification.engine.learning.records import Record
from verification.engine.learning.task import Recipe, Task, TrainingError
from verification.engine.learning.training import cross_validate

GROUPS = 60


class Point(Record):
    label: str


class Toy(Task):
    """`signal` gives the label away. `identity` only tells the groups apart."""

    name, labels, positive, record_type = "toy", ("yes", "no"), "yes", Point
    recipes = {
        "both": Recipe("", ("signal", "identity"), lambda: LogisticRegression(C=100)),
        "memory": Recipe("", ("identity",), lambda: LogisticRegression(C=100)),
    }

    def describe(self, records, groups, tools):
        for record in records:
            yield {"signal": [record.label == "yes"], "identity": np.eye(GROUPS)[int(record.group)]}

    def matrix(self, model, examples):
        return np.array([np.hstack([e[group] for group in model.card.groups]) for e in examples])


POINTS = [Point(group=n % GROUPS, label="yes" if n % 2 else "no") for n in range(4 * GROUPS)]


def test_what_is_learnt_about_a_group_never_helps_on_that_group(tools):
    assert cross_validate(Toy(), POINTS, tools, "memory").figures["all"]["accuracy"].value < 0.6


def test_ablation_shows_which_features_matter(tools):
    report = cross_validate(Toy(), POINTS, tools, ablate=True)
    assert report.figures["all"]["macro_f1"].low == 1
    assert report.ablation["signal"] < 0.6 < report.ablation["identity"]
    assert report.confusion == {"no": {"no": 120}, "yes": {"yes": 120}}


@pytest.mark.parametrize(
    ("records", "recipe", "complaint"),
    [(POINTS[::2], None, "at least two"), (POINTS, "other", "It has: both, memory")],
)
def test_what_cannot_be_trained_says_why(tools, records, recipe, complaint):
    with pytest.raises(TrainingError, match=complaint):
        cross_validate(Toy(), records, tools, recipe)


@given(st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from("abc")), min_size=1))
def test_macro_f1_agrees_with_scikit_learn(pairs):
    golds, labels = np.array(pairs).T
    expected = f1_score(golds, labels, labels=np.unique(golds), average="macro", zero_division=0)
    assert metrics.macro_f1(golds, labels) == pytest.approx(expected)


def test_ndcg_leaves_the_first_two_ranks_undiscounted():
    scores = np.array([4, 3, 2, 1])
    assert metrics.ndcg(np.array([0, 1, 0, 0]), scores) == 1
    assert metrics.ndcg(np.array([0, 0, 0, 1]), scores) == 0.5
