"""A pasted draft and a withdrawn wording reach no colleague and no reader unless released."""

import json
from importlib import import_module

import pytest
from django.apps import apps
from django.urls import reverse

from tests.checks.stand_ins import CLAIM, DATED
from tests.review.conftest import SUMMARY, sign, write
from verification.audit.models import TrailEntry
from verification.checks.edit.claims import edit_claims
from verification.checks.models import Check, StoredPage
from verification.engine.retrieval.queries import make_queries
from verification.review.erasure import erase_page
from verification.review.sign_offs import start_correction

SOURCE = "Ostrander"
TYPED = {
    "draft": f"{SOURCE} speaks out\n{CLAIM}\nOur source is {SOURCE}, of the roads office.",
    "wording": f"{SOURCE} says the bridge is closed.",
}


@pytest.fixture(params=TYPED)
def published(request, checked, journalist, editor, work):
    check = checked(TYPED[request.param])
    edit_claims(journalist, check.pk, [CLAIM], "en", ["searxng"])
    work()
    write(journalist, check, summary=SUMMARY)
    return sign(editor, check)


@pytest.fixture
def seen_by(client_of, api_of):
    def seen_by(user, check):
        page = check.get_absolute_url()
        paths = [page, f"{page}live/", f"/?again={check.pk}", "/checks/", "/trail/", "/library/"]
        paths += [f"{page}pages/{row.pk}/" for row in StoredPage.objects.filter(in_check=check)]
        paths += [reverse("audit:timeline", args=[check.pk])]
        paths += [f"/trail/{entry.pk}/" for entry in TrailEntry.objects.all()]
        calls = ["/api/checks", f"/api/checks/{check.pk}", f"/api/checks/{check.pk}/review"]
        client, api = client_of(user), api_of(user)
        return "".join(reply.text for reply in [*map(client.get, paths), *map(api.get, calls)])

    return seen_by


def test_colleagues_and_exports_get_the_claim_alone(
    published,
    journalist,
    colleague,
    editor,
    api_of,
    seen_by,
    everything,
):
    later = sign(editor, start_correction(journalist, published, "A slip."))
    for check in (published, later):
        for text in (seen_by(colleague, check), everything(check)):
            assert CLAIM in text
            assert SOURCE not in text
        assert SOURCE in api_of(journalist).get(f"/api/checks/{check.pk}").json()["input"]
    assert api_of(colleague).get("/api/checks", {"q": SOURCE}).json()["count"] == 0


def test_the_author_alone_releases_it_and_can_take_it_back(
    published,
    journalist,
    editor,
    colleague,
    client_of,
    seen_by,
    everything,
):
    url = f"{published.get_absolute_url()}release/"
    assert client_of(editor).post(url, {"released": "yes"}).status_code == 403
    for released in ("yes", ""):
        client_of(journalist).post(url, {"released": released})
        assert (SOURCE in seen_by(colleague, published)) == bool(released)
        assert (SOURCE in everything(published)) == bool(released)


def test_the_sender_of_a_forward_is_in_no_export(checked, everything, monkeypatch):
    monkeypatch.setattr("verification.checks.run.core_claims.core_claim", lambda *given: CLAIM)
    assert SOURCE not in everything(checked(f"[12/03, 10:15] {SOURCE}: {CLAIM}"))


def test_a_plain_claim_keeps_its_whole_trail(signed, fetch, everything):
    assert not json.loads(fetch(signed, "json"))["input_withheld"]
    assert "second_wording" in everything(signed)


@pytest.mark.parametrize(("text", "is_searched"), [(DATED, True), (f"News\n{DATED}", False)])
def test_a_draft_s_byline_is_in_no_query(checked, text, is_searched):
    queries = make_queries(checked(text, claimant=SOURCE).claims.get().as_claim())
    assert any(SOURCE in query.text for query in queries) == is_searched


@pytest.mark.parametrize("published", ["draft"], indirect=True)
def test_an_erased_claim_has_no_claim_review(published, admin, fetch):
    assert CLAIM.encode() in fetch(published, "claimreview")
    erase_page(published.pages.articles().get(), admin, "A court order.")
    assert fetch(published, "claimreview") == 409


@pytest.mark.parametrize("published", ["draft"], indirect=True)
def test_an_upgrade_retitles_a_draft_that_was_signed_off(published):
    Check.objects.update(title=SOURCE, search_text=SOURCE.lower())
    import_module("verification.checks.migrations.0004_removal").retitle_drafts(apps, None)
    assert (Check.objects.get().title, Check.objects.with_words(SOURCE).count()) == (CLAIM, 0)
