import json

import pytest

from tests.review.conftest import SUMMARY
from verification.review.models import Review
from verification.review.steps import leave_comment


def call(client, check, step, method="post", **body):
    url = f"/api/checks/{check if isinstance(check, str) else check.pk}/{step}"
    return getattr(client, method)(url, body, content_type="application/json")


def test_from_draft_to_correction(flagged, flag, journalist, editor, api_of):
    author, reviewer = api_of(journalist), api_of(editor)
    edit = {"revision": flagged.revision, "proposed": "False"}
    assert call(author, flagged, "review", "patch", **edit).json()["summary"] == SUMMARY
    assert call(reviewer, flagged, "review", "patch", **edit).status_code == 409
    assert call(author, flagged, "send").json()["state"] == "in_review"

    assert call(reviewer, flagged, "assign", assignee="Editor").json()["assignee"] == "editor"
    [waiting] = reviewer.get("/api/queue", {"reason": "flagged"}).json()["items"]
    assert (waiting["author"], waiting["assignee"]) == ("journalist", "editor")
    revision = call(reviewer, flagged, f"flags/{flag.pk}", outcome="confirmed").json()["revision"]
    signed = call(reviewer, flagged, "sign-off", rating="False", revision=revision).json()
    assert signed["rating"] == {"label": "False", "value": 1, "best": 5}

    later = call(author, flagged, "versions", note="The date was wrong.")
    assert (later.status_code, later.json()["corrects"]) == (201, str(flagged.pk))
    assert call(author, flagged, "versions", note="Again.").status_code == 409


def test_only_ratings_on_the_scale_are_taken(draft, editor, api_of):
    client, body = api_of(editor), {"revision": draft.revision}
    assert client.get("/api/scale").json()[0] == {"label": "True", "value": 5, "best": 5}
    assert call(client, draft, "review", "patch", proposed="Pants", **body).status_code == 422
    assert call(client, draft, "sign-off", rating="Pants", **body).status_code == 409


@pytest.mark.parametrize("step", ["assign", "send-back", "sign-off", "flags/1"])
def test_editors_steps_are_closed_to_the_author(draft, journalist, api_of, step):
    body = {"assignee": None, "note": "x", "rating": "False", "revision": 0, "outcome": "confirmed"}
    assert call(api_of(journalist), draft, step, **body).status_code == 403


def test_a_colleague_sees_nothing_of_a_draft(draft, colleague, api_of):
    client = api_of(colleague)
    assert client.get("/api/queue").status_code == 403
    for step in ("review", "export/json"):
        assert call(client, draft, step, "get").status_code == 404


def test_a_colleague_reads_a_signed_check_without_its_comments(
    signed, colleague, editor, api_of, client_of
):
    leave_comment(editor, signed, "Between us.")
    client = api_of(colleague)
    assert call(client, signed, "review", "get").json()["comments"] == []
    assert call(client, signed, "comments", note="Hello.").status_code == 403
    page = client_of(colleague).get(signed.get_absolute_url()).text
    assert SUMMARY in page
    assert "Between us." not in page
    assert "Between us." in client_of(editor).get(signed.get_absolute_url()).text


def test_each_claim_gets_its_own_rating(flagged, flag, journalist, editor, api_of):
    author, reviewer = api_of(journalist), api_of(editor)
    bridge, ferry = flagged.claims.all()
    page = bridge.pages.get(url__contains="courier")
    marker = call(author, flagged, f"pages/{page.pk}/cite", quote="Buses").json()["marker"]
    edit = {"summary": f"*Open.*{marker}", "summary_format": "markdown", "headline": "Open"}
    edit |= {"revision": flagged.revision, "proposals": {bridge.pk: "False", ferry.pk: "Unproven"}}
    [warning] = call(author, flagged, "review", "patch", **edit).json()["warnings"]
    assert "ferry" in warning
    revision = call(reviewer, flagged, f"flags/{flag.pk}", outcome="confirmed").json()["revision"]
    signed = call(
        reviewer, flagged, "sign-off", ratings=edit["proposals"], revision=revision
    ).json()
    rated = [(each["rating"]["label"], each["citations"]) for each in signed["ratings"]]
    assert rated == [("False", [1]), ("Unproven", [])]


def test_a_script_that_knows_one_rating_and_plain_text(flagged, flag, editor, api_of, fetch):
    client, ferry = api_of(editor), flagged.claims.last()
    Review.objects.filter(pk=flagged.pk).delete()
    edit = {"summary": "2 * 3 * 4 <fares>", "proposed": "Unproven", "claim_id": ferry.pk}
    call(client, flagged, "review", "patch", revision=flagged.revision, **edit)
    revision = call(client, flagged, f"flags/{flag.pk}", outcome="confirmed").json()["revision"]
    signed = call(client, flagged, "sign-off", rating="Unproven", revision=revision).json()
    assert {name: signed[name] for name in edit} == edit
    assert json.loads(fetch(flagged, "claimreview"))["claimReviewed"] == ferry.text
    assert b"2 * 3 * 4 &lt;fares&gt;" in fetch(flagged, "report")


def test_sign_off_stops_for_a_comment_that_the_caller_has_not_read(
    draft, journalist, editor, api_of
):
    client, seen = api_of(editor), draft.revision
    leave_comment(journalist, draft, "Wait: the council has just rung.")
    refused = call(client, draft, "sign-off", rating="False", revision=seen)
    assert (refused.status_code, "new comment" in refused.json()["detail"]) == (409, True)
    seen = call(client, draft, "review", "get").json()["revision"]
    leave_comment(editor, draft, "My own comment stops nothing.")
    assert call(client, draft, "sign-off", rating="False", revision=seen).status_code == 200
