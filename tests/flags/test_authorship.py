import random
from dataclasses import replace

import numpy as np
import pytest
from django.template.loader import render_to_string
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.flags.invented import BY_ANOTHER, pieces, written_by
from verification.engine.flags.assess import assess
from verification.engine.flags.authorship.bylines import is_agency
from verification.engine.flags.authorship.cuts import in_panels, leans_to_another, with_rates
from verification.engine.flags.authorship.impostors import impostors_of
from verification.engine.flags.authorship.lineup import Lineup
from verification.engine.flags.authorship.problems import (
    BACKGROUND,
    AuthorshipRecord,
    draw_problems,
)
from verification.engine.flags.authorship.prose import own_words
from verification.engine.flags.authorship.steadiness import steadiness_of
from verification.engine.flags.authorship.task import AuthorshipTask
from verification.engine.flags.authorship.validation import validate
from verification.engine.flags.flag import Cue, Flag, FlagKind, FlagState, Reason, Writer
from verification.engine.flags.thresholds import HeldOut
from verification.engine.learning.adaptation import adapt
from verification.engine.learning.files import write_model
from verification.engine.learning.records import Answer, Case, Record
from verification.engine.learning.task import TrainingError
from verification.engine.retrieval.results import Article
from verification.engine.tools import Tools

TEXT = written_by(1, "new")


def authorship(tools, text, known, byline="Ada Verrow", language="en", **options):
    return assess(Article(text, author=byline), language, tools, known, **options)[2]


def test_the_authors_own_piece_is_clear_and_plotted(tools):
    flag = authorship(tools, TEXT, pieces(1))
    assert flag.state is FlagState.CLEAR
    writers = [point.writer for point in flag.plot]
    assert (writers.count(Writer.QUESTIONED), writers.count(Writer.AUTHOR)) == (1, 4)
    assert all(0 <= p.like_author <= 1 and 0 <= p.like_others <= 1 for p in flag.plot)


def test_another_writers_piece_is_raised_with_the_habits_that_differ(tools):
    flag = authorship(tools, BY_ANOTHER, pieces(1))
    assert flag.state is FlagState.RAISED
    habits = [pointer for pointer in flag.pointers if pointer.cue is Cue.HABIT]
    assert habits
    assert all(habit.found != habit.usual for habit in habits)


@pytest.mark.parametrize(
    ("text", "known", "byline", "reason"),
    [
        (TEXT, [], "", Reason.NO_BYLINE),
        (TEXT, [], "Reuters Staff", Reason.AGENCY_BYLINE),
        (TEXT, [], "Ada Verrow", Reason.NO_KNOWN_WRITING),
        (TEXT, [TEXT], "Ada Verrow", Reason.NO_KNOWN_WRITING),
        (TEXT, [written_by(1, 0, words=60)], "", Reason.TOO_LITTLE_KNOWN_WRITING),
        (TEXT, pieces(1, 2, "ar"), "Ada Verrow", Reason.NO_KNOWN_WRITING),
        (TEXT[:200], pieces(1), "", Reason.TOO_SHORT),
    ],
    ids=range(7),
)
def test_what_cannot_be_assessed_says_why(tools, text, known, byline, reason):
    flag = authorship(tools, text, known, byline)
    assert (flag.state, flag.reason) == (FlagState.NOT_ASSESSED, reason)


def test_agencies_and_desks_are_not_people():
    assert all(map(is_agency, ["AFP", "Agencia EFE", "ΑΠΕ-ΜΠΕ", "رويترز", "ویب ڈیسک"]))
    assert not any(map(is_agency, ["Ada Apted", "Stafford Quill", "سلمى فيرو"]))


def test_quotations_and_boilerplate_are_not_the_writers_words():
    biography = "Ada Verrow covers ferries for this paper."
    quoted = f'{TEXT} She called it "odd" and said: “Nobody asked the zebras what they thought.”'
    known, questioned = own_words(
        [f"{written_by(1, 0)}\n{biography}"], f"Read more: ten otters\n{quoted}\n{biography}"
    )
    assert '"odd"' in questioned
    assert not any(word in questioned + known[0] for word in ("zebras", "otters", "ferries"))


@pytest.fixture
def unmeasured(tools):
    """As the shipped model is for Urdu, in a language that there are invented writers for."""
    model = tools.models["authorship"]
    measured = {name: n for name, n in model.card.settings["held_out"].items() if name != "ar"}
    model = model.with_settings(held_out=measured, unmeasured=["ar"], stand_ins=["en"])
    return replace(tools, models={**tools.models, "authorship": model})


@pytest.mark.parametrize(("usual", "doubted"), [(0.4, True), (0.9, False)])
def test_a_score_that_many_true_bylines_reach_is_no_doubt(usual, doubted):
    scores = HeldOut((np.linspace(0, usual, 100),), np.ones(20))
    assert leans_to_another(0.6, scores) is doubted
    assert not leans_to_another(0.45, scores)


def test_arabic_has_measured_rates_and_urdu_has_only_a_cut(tools):
    flag = authorship(tools, written_by(1, "new", "ar"), pieces(1, 4, "ar"), language="ar")
    assert flag.state is FlagState.CLEAR
    assert flag.false_alarms.share <= 0.05
    settings = tools.models["authorship"].card.settings
    assert (settings["unmeasured"], settings["stand_ins"]) == (["ur"], ["ar"])


def test_an_unmeasured_language_states_no_rate_until_the_desk_has_its_own_bylines(unmeasured):
    samples = {str(writer): pieces(writer, 10, "ar") for writer in range(5)}
    own, other = written_by(1, "new", "ar"), written_by(2, "new", "ar")
    before = authorship(unmeasured, own, samples["1"], language="ar")
    assert (before.state, before.false_alarms, before.caught) == (FlagState.CLEAR, None, None)
    assert "has not been measured" in render_to_string("flags/flag.html", {"flag": before})
    assert validate({**samples, "4": samples["4"][:3]}, "ar", unmeasured) is None

    options = {"language": "ar", "validation": validate(samples, "ar", unmeasured)}
    assert authorship(unmeasured, own, samples["1"], **options).false_alarms.of == 50
    assert authorship(unmeasured, other, samples["1"], **options).state is FlagState.RAISED


def test_bylines_that_cannot_be_told_apart_switch_the_flag_off(unmeasured):
    texts = pieces(1, 50, "ar")
    failed = validate({str(start): texts[start::5] for start in range(5)}, "ar", unmeasured)
    flag = authorship(unmeasured, texts[0], texts[1:5], language="ar", validation=failed)
    assert flag.reason is Reason.LANGUAGE_NOT_VALIDATED


@settings(max_examples=10)
@given(seed=st.integers(0, 999), authors=st.integers(10, 30))
def test_the_stated_rate_is_that_of_the_worst_panel_of_whole_authors(seed, authors):
    chance, extra = random.Random(seed), {"reason": None, "language": "en"}
    cases = [
        Case(Record(group=str(n)), ["same"], [Answer("same", chance.uniform(n / 30, 1), extra)])
        for n in range(authors)
        for _ in range(15)
    ]
    assert len({(c.record.group, c.record.data_set) for c in in_panels(cases)}) == authors
    scores = AuthorshipTask().held_out(cases)["en"]
    point = scores.at("en", 0.03)
    flag = Flag(FlagKind.AUTHORSHIP, FlagState.CLEAR, false_alarms=point.false_alarms)
    stated = with_rates(flag, scores, 0.03).false_alarms.share
    assert len(scores.ordinary) > 1
    assert max((panel > point.cut).mean() for panel in scores.ordinary) <= stated <= 0.045


def fitted(records, groups=None):
    task = AuthorshipTask()
    blank, records = task.blank_model("meta", groups), task.grouped(records)
    examples = list(task.describe(records, blank.card.groups, None))
    return task.fit(blank, records, examples).keeping_rows(), examples


def drawn(writers):
    return list(draw_problems({str(writer): pieces(writer) for writer in writers}, "en", 20))


def test_records_for_measuring_leave_nothing_in_the_weights_or_impostors():
    taught = drawn(range(5))
    measured = [record.model_copy(update={"measure_only": True}) for record in drawn([7, 8])]
    assert write_model(fitted(taught + measured)[0]) == write_model(fitted(taught)[0])
    with pytest.raises(TrainingError):
        fitted(measured)
    with pytest.raises(TrainingError):
        adapt(AuthorshipTask(), fitted(taught)[0], measured, Tools(None, {}))


def test_a_problem_in_training_meets_neither_of_its_writers_among_the_impostors():
    model, examples = fitted(drawn(range(5)))
    impostors = impostors_of(model, "en")
    problem = next(example for example in examples if len(set(example.writers)) == 2)
    lineup = Lineup(impostors, [*impostors.place(problem.texts).values()], problem.writers)
    met = set(impostors.writers[lineup.cohort("words", 100)[0]])
    assert met == set(impostors.writers) - set(problem.writers)
    assert len(met) == 3


def test_some_problems_are_learnt_again_among_another_data_sets_impostors():
    own = [record.model_copy(update={"data_set": "ours"}) for record in drawn(range(3))]
    strangers = [
        AuthorshipRecord(lang="en", known=[text], questioned=text, label=BACKGROUND)
        for writer in range(10, 25)
        for text in pieces(writer, 2)
    ]
    alone, among = (fitted(own + more)[0].arrays["kept.labels"] for more in ([], strangers))
    assert len(alone) == len(own) < len(among)
    assert set(among) == {"same", "different"}


@settings(max_examples=10)
@given(seed=st.integers(0, 999))
def test_a_writers_habit_weighs_more_than_a_genres_and_only_the_chosen_writers_count(seed):
    chance, writers = np.random.default_rng(seed), np.repeat(np.arange(12), 8)
    genres = np.eye(2)[writers % 2]
    # A feature of the writer, one of the genre, and one of the last writer alone.
    marks = np.column_stack([writers // 2, writers % 2, writers == 11])
    found = steadiness_of(10 * marks + chance.normal(size=marks.shape), writers, genres)
    habit, genre, last = found.weights(np.arange(0, 12, 2))
    assert habit > 2 * max(genre, last)
    _, genre, last = found.weights(np.arange(12))
    assert last > 2 * genre
    assert (found.weights(np.arange(4)) == 1).all()


def row(model, known, questioned):
    task, record = AuthorshipTask(), AuthorshipRecord(lang="en", known=known, questioned=questioned)
    return task.matrix(model, list(task.describe([record], (), None)))[0]


def test_rare_words_that_two_texts_share_bring_them_closer():
    model, _ = fitted(drawn(range(5)), ["wording"])
    known = [f"{text} Quillmoor {n} zephyrs." for n, text in enumerate(pieces(7, 2))]
    shared, unshared = (f"{written_by(8, 0)} {end}" for end in ("Zephyrs, Quillmoor.", "Oxbow."))
    assert row(model, known, shared)[0] > row(model, known, unshared)[0] + 0.01


def test_a_released_file_still_gets_the_features_that_it_was_trained_on():
    """It names other groups, and does not say who wrote its impostors. The figures are 0.1.0's."""
    model, _ = fitted(drawn(range(5)), ["closeness", "genre", "amount"])
    arrays = {name: array for name, array in model.arrays.items() if "writers" not in name}
    digests = {"en": "without writers"}
    released = replace(model, arrays=arrays).with_settings(impostors=digests)
    then = [9.1, 8.75, 8.81, -0.03, -0.03, -0.15, 0.11, 0.35, -0.71, 0.35, 0.06, 0, 0.23, -0.87]
    assert row(released, pieces(7, 3), written_by(7, 3)) == pytest.approx(then, abs=0.01)
