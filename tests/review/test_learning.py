"""What the desk's decisions hand on to the models."""

from datetime import date

from tests.checks.stand_ins import CLAIM, DENIAL
from tests.review.conftest import ARTICLE, sign
from verification.checks.edit.additions import add_note
from verification.checks.edit.corrections import Change, Kind, correct_page
from verification.checks.edit.release import release
from verification.review.overrules import overrulings
from verification.review.sign_offs import start_correction
from verification.review.steps import decide_flag
from verification.review.training_records import TASKS, labelled_records


def records(task):
    return list(labelled_records(task))


def tallies():
    return {t.task: (t.language, t.overruled, t.answered) for t in overrulings(date(2020, 1, 1))}


def test_signed_checks_give_changed_and_standing_labels(draft, journalist, editor, work):
    garden = draft.pages.get(url__contains="garden")
    [was] = [p.label for p in draft.claims.get().answer.pages if p.search_rank == 1]
    label = "not_useful" if was == "not_relevant" else "not_relevant"
    change = Change(Kind.PAGE_LABEL, was, label)
    correct_page(journalist, draft.pk, garden.pk, [change])
    work()
    assert not any(records(task) for task in TASKS)
    sign(editor, draft)
    sign(editor, start_correction(journalist, draft, "A slip."))

    [pages], [stance], [verdict] = records("pages"), records("stance"), records("verdict")
    assert [page["label"] for page in pages["pages"]] == [label, "useful"]
    assert (stance["claim"], stance["text"], stance["label"]) == (CLAIM, DENIAL, "refutes")
    assert (verdict["label"], len(verdict["evidence"])) == ("refuted", 2)
    assert pages["group"] == stance["group"] == records("passages")[0]["group"]
    assert tallies() == {
        "pages": ("en", 1, 1),
        "passages": ("en", 0, 1),
        "stance": ("en", 0, 1),
        "verdict": ("en", 0, 1),
    }


def test_stances_behind_an_overruled_verdict_are_not_learnt(draft, editor):
    sign(editor, draft, "True", "The page is about another bridge.")
    assert records("stance") == []
    assert tallies()["verdict"] == ("en", 1, 1)


def test_confidential_evidence_is_not_learnt(draft, journalist, editor, work):
    add_note(journalist, draft.pk, draft.claims.get().pk, "Call", f"{DENIAL} Ask Marlowe.")
    work()
    sign(editor, draft)
    assert records("stance")
    assert records("verdict") == []  # it rests on the note
    assert "Marlowe" not in str([records(task) for task in TASKS])


def test_a_pasted_article_is_learnt_only_once_released(flagged, flag, journalist, editor):
    decide_flag(editor, flagged, flag.pk, "dismissed", "It quotes an advert.")
    assert records("promotion") == []
    sign(editor, flagged)
    start_correction(journalist, flagged, "A slip.")
    assert records("promotion") == []
    release(journalist, flagged.pk, True)
    assert [(r["text"], r["label"]) for r in records("promotion")] == [(ARTICLE, "neutral")]
    assert tallies()["promotion"][1:] == (1, 1)
