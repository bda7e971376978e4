import pytest

from tests.flags.invented import BY_ANOTHER, pieces, written_by
from verification.engine.flags.assess import assess
from verification.engine.flags.authorship.bylines import is_agency
from verification.engine.flags.authorship.prose import own_words
from verification.engine.flags.authorship.validation import validate
from verification.engine.flags.flag import Cue, FlagState, Reason, Writer
from verification.engine.retrieval.results import Article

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


def test_arabic_waits_for_the_desks_own_bylines(tools):
    samples = {str(writer): pieces(writer, 10, "ar") for writer in range(5)}
    own, other = written_by(1, "new", "ar"), written_by(2, "new", "ar")
    before = authorship(tools, own, samples["1"], language="ar")
    assert before.reason is Reason.LANGUAGE_NOT_VALIDATED
    assert validate({**samples, "4": samples["4"][:3]}, "ar", tools) is None

    options = {"language": "ar", "validation": validate(samples, "ar", tools)}
    assert authorship(tools, own, samples["1"], **options).false_alarms.of == 50
    assert authorship(tools, other, samples["1"], **options).state is FlagState.RAISED


def test_bylines_that_cannot_be_told_apart_validate_nothing(tools):
    texts = pieces(1, 50, "ar")
    assert validate({str(start): texts[start::5] for start in range(5)}, "ar", tools) is None
