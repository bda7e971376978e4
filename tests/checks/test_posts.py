"""A post is checked as its core claim, and the input stays as it was typed."""

import json

import pytest

from tests.checks.stand_ins import CLAIM
from tests.checks.test_api import post, verify
from verification.audit.models import TrailEntry
from verification.checks.edit.claims import edit_claims, switch_focus
from verification.checks.intake.submissions import Submission, submit
from verification.library.earlier import Earlier

POST = f"[12/03/2024, 18:22] Aunt Jo: Good morning all 🙏\n{CLAIM}\nPlease share this!! #Verrow"


def texts(check):
    return [claim.text for claim in check.claims.all()]


def test_only_the_core_claim_is_searched_for(checked, provider):
    check = checked(POST, second_wording="¡¡OJO!! El puente de Verrow está cerrado 😱")
    assert (check.input, check.title, texts(check)) == (POST, CLAIM, [CLAIM])
    assert check.claims.get().second_wording == "El puente de Verrow está cerrado."
    assert provider.wordings == [CLAIM]
    assert not any("Aunt" in query for query in provider.asked)
    assert TrailEntry.objects.get(action="claim.found").details["claims"] == [CLAIM]


def test_the_api_and_the_command_give_one_claim_and_its_verdict(api_of, journalist, work):
    api = api_of(journalist)
    accepted = post(api, "", input=POST).json()
    work()
    results = [
        api.get(f"/api/checks/{accepted['id']}").json(),
        json.loads(verify("--json", POST)[1]),
    ]
    for result in results:
        (claim,) = result["claims"]
        assert (result["input"], result["article"], claim["text"]) == (POST, None, CLAIM)
        assert claim["verdict"]["label"] == "refuted"


def test_the_page_shows_what_the_claim_was_taken_from(checked, browser):
    assert "Aunt Jo" in browser.get(checked(POST).get_absolute_url()).text
    assert 'id="as-typed"' not in browser.get(checked(CLAIM).get_absolute_url()).text


@pytest.mark.parametrize("wording", [" ".join(POST.split()), f"BREAKING: {CLAIM}"])
def test_an_edited_wording_is_not_cut_down_again(checked, journalist, work, wording):
    check = checked(POST)
    edit_claims(journalist, check.pk, [wording], "en", check.providers)
    work()
    assert texts(check) == [wording]


def test_a_wording_that_is_edited_before_the_check_starts_stands_too(journalist, work):
    check = submit(Submission(POST, language="en"), journalist)
    edit_claims(journalist, check.pk, [f"BREAKING: {CLAIM}"], "en", check.providers)
    work()
    assert texts(check) == [f"BREAKING: {CLAIM}"]


def test_checked_before_follows_the_focus(checked, journalist, work, monkeypatch):
    looked_for = []
    monkeypatch.setattr(
        "verification.checks.run.checked_before.look_back",
        lambda text, *rest, **options: looked_for.append(text) or Earlier(),
    )
    check = checked(f"Ana Ruiz said: {CLAIM}")
    switch_focus(journalist, check.pk, check.claims.get().pk)
    work()
    assert looked_for == [f"Ana Ruiz said: {CLAIM}", CLAIM]
