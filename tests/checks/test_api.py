import json
from io import StringIO

import pytest
from django.core.management import call_command

from tests.checks.stand_ins import CLAIM, CONFIRMATION, DATED, DENIAL
from tests.checks.test_articles import DRAFT
from verification.checks.models import Check


@pytest.fixture
def api(api_of, journalist):
    return api_of(journalist)


def post(api, path, **body):
    return api.post(f"/api/checks{path}", body, content_type="application/json")


def verify(*arguments):
    output = StringIO()
    try:
        call_command("verify", *arguments, stdout=output, stderr=StringIO())
    except SystemExit as stop:
        return stop.code, output.getvalue()
    return 0, output.getvalue()


def without_ids(value):
    if isinstance(value, dict):
        return {key: without_ids(item) for key, item in value.items() if key != "id"}
    return [without_ids(item) for item in value] if isinstance(value, list) else value


def test_the_api_gives_the_documented_result(api, work):
    accepted = post(api, "", input=CLAIM)
    assert (accepted.status_code, accepted.json()["status"]) == (202, "queued")
    work()
    result = api.get(f"/api/checks/{accepted.json()['id']}").json()
    expected = {"input": CLAIM, "language": "en", "status": "done", "error": None, "article": None}
    assert result.items() >= expected.items()
    (claim,) = result["claims"]
    assert claim["verdict"] == {"label": "refuted", "p_true": pytest.approx(0.2, abs=0.2)}
    assert {"provider": "searxng", "query": CLAIM, "status": "ok"} in claim["searches"]
    pages = [(p["search_rank"], p["status"], p["label"], p["origin"]) for p in claim["pages"]]
    assert pages[1][2] in ("not_useful", "not_relevant")
    assert pages == [
        (2, "read", "very_useful", 2),
        (1, "read", pages[1][2], 1),
        (3, "bad_url", None, None),
    ]
    passage = {"text": DENIAL, "label": "useful", "stance": "refutes"}
    assert claim["pages"][0]["passages"][0].items() >= passage.items()
    flag = {"kind": "promotion", "url": "https://courier.example/a", "state": "not_assessed"}
    flag |= {"score": None, "reason": "too_short"}
    assert result["flags"][0].items() >= flag.items()

    code, output = verify("--json", CLAIM)
    assert (code, without_ids(json.loads(output))) == (0, without_ids(result))


def test_the_status_comes_without_the_result(api, work):
    check = post(api, "", input=CLAIM).json()["id"]
    assert api.get(f"/api/checks/{check}/status").json() == {"id": check, "status": "queued"}
    work()
    assert api.get(f"/api/checks/{check}/status").json() == {"id": check, "status": "done"}


@pytest.mark.parametrize(
    "body", [{}, {"input": ""}, {"input": CLAIM, "providers": ["web"]}, {"input": "x" * 300_000}]
)
def test_bad_input_is_refused(api, body):
    assert post(api, "", **body).status_code == 422
    assert not Check.objects.exists()


def test_a_draft_is_for_its_author_and_editors(api_of, checked, colleague, editor, client):
    path = f"/api/checks/{checked().pk}"
    assert [c.get(path).status_code for c in (client, api_of(colleague), api_of(editor))] == [
        401,
        404,
        200,
    ]
    assert api_of(colleague).get("/api/checks").json()["count"] == 0


def test_a_draft_sent_to_the_api_waits_for_confirmation(api, provider, work):
    check_id = post(api, "", input=DRAFT).json()["id"]
    work()
    result = api.get(f"/api/checks/{check_id}").json()
    assert (result["status"], result["needs_confirmation"], provider.asked) == ("done", True, [])
    assert post(api, f"/{check_id}/claims", claims=[CLAIM]).status_code == 202
    work()
    assert provider.wordings == [CLAIM]


def test_a_note_is_left_out_of_the_json(api, checked, work):
    check = checked()
    path = f"/{check.pk}/claims/{check.claims.get().pk}/evidence"
    assert post(api, path, title="The engineer", text=CONFIRMATION).status_code == 202
    work()
    reply = api.get(f"/api/checks/{check.pk}")
    assert reply.json()["claims"][0]["verdict"]["label"] == "conflicting"
    assert "engineer" not in reply.text


def test_a_page_is_corrected_through_the_api(api, checked, work):
    check = checked()
    path = f"/{check.pk}/pages/{check.pages.get(search_rank=2).pk}"
    passage = {"start": 0, "end": len(DENIAL), "stance": "supports"}
    assert post(api, path, passages=[passage | {"end": 10_000}]).status_code == 422
    assert post(api, path, passages=[passage], excluded=False, byline="Ida").status_code == 202
    work()
    claim = check.claims.get()
    assert [c.value for c in claim.corrections.all()] == ["Ida", "supports"]
    assert claim.verdict == "supported"


def test_a_draft_on_the_command_line_waits_for_confirmation(db, provider):
    result = json.loads(verify("--json", f"Mayor to resign\n{DATED}")[1])
    assert provider.asked == []
    assert "Refuted by one source" in verify("--confirm", result["id"])[1]
    assert provider.wordings == [claim["text"] for claim in result["claims"]]


def test_a_file_gives_a_line_for_each_line_even_a_bad_one(db, tmp_path):
    (path := tmp_path / "claims.txt").write_text(f"{CLAIM}\r\n\r\n???\r\nΗ γέφυρα.", "utf-16")
    code, output = verify("--json", "--file", path)
    results = [(r["input"], r["status"]) for r in map(json.loads, output.splitlines())]
    assert (code, results) == (2, [(CLAIM, "done"), ("???", "failed"), ("Η γέφυρα.", "done")])


def test_a_failed_check_exits_with_1(db):
    code, output = verify("http://127.0.0.1:1/gone")
    assert code == 1
    assert "could not be reached" in output
