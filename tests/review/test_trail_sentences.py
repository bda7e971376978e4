import pytest
from django.utils.html import strip_tags

from tests.checks.test_carrying import correct
from tests.review.conftest import sign
from verification.audit.models import TrailEntry
from verification.audit.trail import record
from verification.checks.edit.additions import add_note
from verification.review.sign_offs import start_correction
from verification.review.steps import assign, decide_flag
from verification.screens.trail.access import ACTION_LABELS
from verification.screens.trail.action_text import SENTENCES
from verification.screens.trail.particulars import lines_for


def sentences(user):
    return [strip_tags(line.sentence) for line in lines_for(user, list(TrailEntry.objects.all()))]


def test_a_line_names_the_flag_and_the_person(flagged, flag, editor, chief):
    assign(editor, flagged, chief)
    decide_flag(chief, flagged, flag.pk, "dismissed", "It quotes an advert.")
    sign(chief, flagged)
    assert sentences(editor)[-4:] == [
        "editor assigned the check to chief.",
        "chief dismissed the flag “Promotional tone” on the article.",
        "chief gave “The Verrow bridge is closed” the rating “False”, citing nothing.",
        "chief signed off version 1 as “False”.",
    ]


def test_a_line_names_the_page(draft, journalist, client_of):
    for switch in ("on", ""):
        correct(client_of(journalist), draft, {"excluded": switch})
    assert sentences(journalist)[-2:] == [
        "journalist excluded “Report by courier” (courier.example).",
        "journalist let “Report by courier” (courier.example) count again.",
    ]


def test_a_colleague_is_not_told_whose_note_it_is(draft, journalist, colleague, editor, work):
    add_note(journalist, draft.pk, draft.claims.get().pk, "<b>The engineer</b>", "It is false.")
    work()
    sign(editor, draft)
    assert "journalist added an interview note: a confidential page." in sentences(colleague)
    assert "engineer" not in " ".join(sentences(colleague))
    assert "&lt;b&gt;The engineer" in " ".join(sentences(journalist))


def test_versions_link_to_each_other(signed, journalist, client_of):
    correction = start_correction(journalist, signed, "A slip.")
    first, second = (f"/trail/checks/{check.pk}/" for check in (signed, correction))
    assert f'href="{second}"' in client_of(journalist).get(first).text
    assert f'href="{first}"' in client_of(journalist).get(second).text


@pytest.mark.parametrize("language", ["en", "ar"])
def test_every_entry_can_be_worded_even_without_its_facts(admin, client_of, language):
    for key in {*SENTENCES, *ACTION_LABELS, "from.another_release"}:
        action, _, kind = key.partition(":")
        record(action, actor=None, facts={"kind": kind})
    assert all(line.endswith((".", "…")) for line in sentences(admin))
    assert client_of(admin).get("/trail/", headers={"Accept-Language": language}).status_code == 200


def test_the_lines_take_a_constant_number_of_queries(
    flagged, editor, client_of, django_assert_max_num_queries
):
    client = client_of(editor)
    with django_assert_max_num_queries(14):
        client.get(f"/trail/checks/{flagged.pk}/")
