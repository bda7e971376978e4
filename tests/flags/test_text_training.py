"""How the promotion and fabrication flags learn, and what becomes of earlier models."""

import numpy as np
import pytest

from tests.flags.deceptions import PAID, with_paid_paragraph
from tests.flags.invented import TEXTS, written_by
from verification.engine.flags import thresholds
from verification.engine.flags.article_text import ArticleText
from verification.engine.flags.flag import Cue, FlagState, Pointer, Rate
from verification.engine.flags.text_task import INVENTED, TextExample, TextRecord
from verification.engine.learning import training
from verification.engine.learning.adaptation import adapt
from verification.engine.learning.files import read_model, write_model
from verification.engine.retrieval.results import Article
from verification.engine.tasks import get_task

RELEASED_GROUPS = {
    "promotion": "words telling_words shapes cues meaning word_vectors",
    "fabrication": "short_grams long_grams words word_pairs shapes meaning word_vectors",
}


def written(writer, label, count, start=0, **fields):
    return [
        TextRecord(text=written_by(writer, piece, words=80), label=label, lang="en", **fields)
        for piece in range(start, start + count)
    ]


def flag_of(task, model, text, tools):
    return task.assess(model, ArticleText(Article(text), "en", tools.encoders))


@pytest.mark.parametrize("name", RELEASED_GROUPS)
def test_a_model_with_the_groups_of_an_earlier_release_runs(tools, name):
    task = get_task(name)
    blank = task.blank_model(task.default_recipe, RELEASED_GROUPS[name].split())
    records = written(0, task.labels[0], 10) + written(1, task.labels[1], 10)
    model = task.fit(blank, records, list(task.describe(records, blank.card.groups, tools)))
    cases = training.score(task, model, written(1, task.labels[1], 50, start=10), tools)
    model = read_model(write_model(task.conclude(model, cases, {})))
    flag = flag_of(task, model, written_by(0, "new"), tools)
    assert flag.state is FlagState.RAISED
    assert {pointer.cue for pointer in flag.pointers} == {Cue.SENTENCE}


def test_weightless_records_set_the_cut_and_invented_ones_do_not(tools):
    task = get_task("fabrication")
    records = written(0, "fabricated", 10) + written(1, "genuine", 10)
    records += written(1, "genuine", 5, start=10, genre=INVENTED)
    # Were they learnt from, these would outvote the fakes that they resemble.
    records += written(0, "genuine", 45, start=10, weight=0)
    blank = task.blank_model(task.default_recipe)
    examples = list(task.describe(records, blank.card.groups, tools))
    model = task.conclude(blank, *training.hold_out(task, blank, records, examples))
    (point,) = thresholds.operating_points(model, 0.03)
    assert point.false_alarms.of == 55
    assert point.cut > 0.5


@pytest.mark.parametrize(("easy", "stated"), [(200, Rate(1, 40)), (2000, Rate(40, 2040))])
def test_an_easy_set_hides_no_hard_one_that_is_a_fair_part_of_the_language(easy, stated):
    task = get_task("fabrication")
    scores = thresholds.HeldOut((np.zeros(easy), np.linspace(0.5, 0.9, 40)), np.ones(20))
    model = thresholds.keep_held_out(task.blank_model(task.default_recipe), {"el": scores})
    assert task.flag(model, TextExample("el", None, {}), 0.1).false_alarms == stated


def test_a_model_that_learnt_from_corrections_still_finds_a_paid_paragraph(tools):
    task = get_task("promotion")
    corrections = written(0, "promotional", 10) + written(1, "neutral", 10)
    base = tools.models[task.name]
    adapted = adapt(task, base, corrections, tools).model
    assert adapted.heads["main"] is not base.heads["main"]
    flag = flag_of(task, adapted, with_paid_paragraph("en"), tools)
    assert flag.pointers == (Pointer(Cue.PAID_PASSAGE, PAID["en"]),)
    assert flag_of(task, adapted, TEXTS["report"]["en"], tools).state is FlagState.CLEAR
