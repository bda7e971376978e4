import pytest

from tests.checks.stand_ins import CLAIM
from tests.review.conftest import sign
from verification.checks.intake.submissions import Submission, submit
from verification.checks.models import Check, Overlap
from verification.library.shortlists import same_claims

SOLD = "The lighthouse of Quellin was sold to a casino for one euro."


@pytest.fixture
def on_it(api_of):
    def on_it(user, text):
        reply = api_of(user).post("/api/on-it", {"input": text}, "application/json")
        return [(found["author"], found["claim"]) for found in reply.json()]

    return on_it


def test_only_a_draft_that_is_shared_with_them_is_named(
    draft, share, on_it, journalist, colleague, outsider, editor, client_of
):
    assert on_it(colleague, CLAIM) == on_it(editor, CLAIM) == []
    share(draft, readers=["colleague"])
    assert on_it(colleague, "Is the bridge at VERROW closed?") == [("journalist", CLAIM)]
    assert CLAIM in client_of(colleague).post("/sharing/on-it/", {"input": CLAIM}).text
    assert on_it(outsider, CLAIM) == on_it(journalist, CLAIM) == []
    for other in ("The Tarn bridge is closed.", "", "the", "😱"):
        assert on_it(colleague, other) == []
    sign(editor, draft)
    assert on_it(colleague, CLAIM) == []


def test_the_link_opens_a_whole_text_at_the_claim(draft, share, colleague, client_of):
    share(draft, newsroom=True)
    Check.objects.update(kind="url")
    page = client_of(colleague).post("/sharing/on-it/", {"input": CLAIM}).text
    assert f"?claim={draft.claims.get().lineage}" in page


def test_a_url_is_known_by_its_address(draft, share, on_it, colleague):
    share(draft, newsroom=True)
    Check.objects.update(kind="url", input="https://example.org/news/1")
    assert on_it(colleague, " example.org/news/1 ") == [("journalist", CLAIM)]
    assert on_it(colleague, "https://example.org/news/2") == []


def test_what_the_model_found_shows_only_while_it_is_shared(
    draft, share, journalist, colleague, work, api_of, client_of, monkeypatch
):
    monkeypatch.setattr("verification.checks.run.overlaps.same_claims", lambda *given: [0])
    share(draft, newsroom=True)
    own = submit(Submission("Nobody can cross the river.", "en"), colleague)
    work()
    assert "on this already" in client_of(colleague).get(f"/sharing/{own.pk}/on-it/").text
    assert api_of(journalist).get(f"/api/checks/{draft.pk}/on-it").json() == []
    share(draft)
    assert api_of(colleague).get(f"/api/checks/{own.pk}/on-it").json() == []
    api_of(journalist).delete(f"/api/checks/{draft.pk}")
    assert not Overlap.objects.exists()


@pytest.mark.slow
def test_the_model_knows_a_reworded_or_translated_claim(db, tools):
    others = [("The ferry to Quellin runs twice a day.", "en"), (SOLD, "en")]
    assert same_claims("A casino bought Quellin’s beacon for €1.", "en", others, tools) == [1]
    assert same_claims("Un casino compró el faro de Quellin por un euro.", "es", others, tools) == [
        1
    ]
    assert same_claims("Quellin’s mayor has resigned.", "en", others, tools) == []
