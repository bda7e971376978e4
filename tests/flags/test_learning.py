from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.flags.invented import TEXTS, pieces, written_by
from verification.engine.flags import thresholds
from verification.engine.flags.assess import assess
from verification.engine.flags.authorship.problems import draw_problems
from verification.engine.flags.flag import FlagKind, FlagState
from verification.engine.flags.hashing import characters, runs
from verification.engine.learning import training
from verification.engine.learning.adaptation import adapt
from verification.engine.learning.files import read_model, write_model
from verification.engine.retrieval.results import Article
from verification.engine.tasks import get_task

RECIPES = [(kind.value, recipe) for kind in FlagKind for recipe in get_task(kind).recipes]


def records_of(task, start):
    if task.name == "authorship":
        return list(draw_problems({str(w): pieces(w) for w in range(start, start + 4)}, "en", 10))
    return [
        task.record_type(text=written_by(writer, piece, words=70), label=label, lang="en")
        for writer, label in enumerate(task.labels)
        for piece in range(start, start + 10)
    ]


@pytest.mark.parametrize(("name", "recipe"), RECIPES)
def test_every_recipe_learns_and_its_file_holds_no_text(tools, name, recipe):
    task = get_task(name)
    blank, records = task.blank_model(recipe), task.grouped(records_of(task, 0))
    examples = list(task.describe(records, blank.card.groups, tools))
    model = read_model(write_model(task.fit(blank, records, examples)))
    figures = task.measure(training.score(task, model, records_of(task, 10), tools))
    assert figures["auc"] > 0.7
    assert all(array.dtype.kind in "uf" for array in model.arrays.values())


@pytest.mark.parametrize("kind", FlagKind)
def test_predict_and_a_check_agree(tools, kind):
    task, text, known = get_task(kind), f"{TEXTS['sales']['en']}\n{written_by(2, 0)}", pieces(1)
    record = task.record_type(text=text, questioned=text, known=known)
    ((answer,),) = training.predict(task, tools.models[kind], [record], tools)
    flag = next(f for f in assess(Article(text), "en", tools, known) if f.kind is kind)
    assert answer.extra["state"] == flag.state
    assert task.oriented(answer.score) == pytest.approx(flag.score, abs=1e-4)


def test_an_admins_threshold_moves_the_cut(tools):
    article = Article(TEXTS["report"]["en"])
    strict, loose = (assess(article, "en", tools, (), {"promotion": t})[0] for t in (0.0, 0.25))
    assert strict.cut > loose.cut
    assert strict.false_alarms.raised == 0 < loose.false_alarms.raised
    assert strict.caught.share < loose.caught.share


def test_an_adapted_model_says_that_its_rates_are_older(tools):
    task, article = get_task("promotion"), Article(TEXTS["report"]["en"])
    adapted = adapt(task, tools.models[task.name], records_of(task, 0), tools).model
    own = replace(tools, models={**tools.models, task.name: adapted})
    assert [assess(article, "en", each)[0].adapted_since for each in (tools, own)] == [False, True]


def test_a_model_without_enough_ordinary_news_assesses_nothing(tools):
    task = get_task("promotion")
    model, _cases = training.train(task, records_of(task, 0), tools)
    own = replace(tools, models={**tools.models, "promotion": model})
    assert assess(Article(TEXTS["sales"]["en"]), "en", own)[0].state is FlagState.NOT_ASSESSED


@given(
    st.lists(st.lists(st.floats(0, 1), min_size=50, max_size=70), min_size=1, max_size=3),
    st.floats(0, 0.25),
)
def test_a_cut_keeps_to_its_threshold(parts, threshold):
    held_out = thresholds.HeldOut(tuple(map(np.array, parts)), np.array([]))
    point = held_out.at("en", threshold)
    assert point.false_alarms.share <= threshold + 1e-9
    worst = max(np.mean(np.array(part) > point.cut) for part in parts)
    assert worst <= thresholds.LEEWAY * threshold + 1e-9


@given(st.text(), st.text(min_size=3), st.integers(1, 3))
def test_a_run_has_one_id_wherever_it_stands(before, text, size):
    alone = runs(characters(text), size)
    assert (runs(characters(before + text), size)[-len(alone) :] == alone).all()


@settings(max_examples=20)
@given(st.text(max_size=30), st.sampled_from(["en", "ur", "el", "xx"]))
def test_any_text_gets_three_flags(tools, piece, language):
    text = f"{piece} word " * 130
    flags = assess(Article(text, title=piece, author=piece), language, tools, [piece * 300])
    assert [flag.kind for flag in flags] == list(FlagKind)
    assert all((f.state is FlagState.NOT_ASSESSED) == (f.reason is not None) for f in flags)
    assert all(flag.score is None or 0 <= flag.score <= 1 for flag in flags)
