from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.urls import reverse
from django.utils import timezone

from tests.flags.deceptions import PAID, with_paid_paragraph
from tests.flags.invented import BY_ANOTHER, TEXTS, pieces, written_by
from tests.installation import wait_for
from verification.audit.models import Payload, TrailEntry
from verification.flags import runner, submissions, worker
from verification.flags.models import Assessment
from verification.flags.runner import assess_text
from verification.library import authors
from verification.library.models import Author

SALES = TEXTS["sales"]["en"]


def paste(client, **fields):
    reply = client.post(reverse("flags:new"), fields)
    assessment = Assessment.objects.latest("created_at")
    assert reply.url == assessment.get_absolute_url()
    return assessment


def shown(client, assessment):
    assess_text(assessment.pk)
    return client.get(assessment.get_absolute_url()).text


def add_author(name, texts, editor):
    author = Author(name=name)
    authors.save_author(author, [], editor)
    for text in texts:
        authors.add_sample(author, text, editor)


def test_a_pasted_text_waits_and_then_shows_its_flags_as_text(journalist, client_of):
    client = client_of(journalist)
    assessment = paste(client, text=SALES.replace("Discover", "<b>Discover</b>"))
    assert client.get(assessment.get_absolute_url(), headers={"HX-Request": "1"}).status_code == 204
    page = shown(client, assessment)
    assert all(words in page for words in ("Worth a look", "False alarms: raised on", "no byline"))
    assert "<b>" not in page


def test_a_paid_paragraph_is_quoted_and_explained(journalist, client_of):
    client = client_of(journalist)
    page = shown(client, paste(client, text=with_paid_paragraph("en")))
    assert f"{PAID['en']}</blockquote>" in page
    assert "the rest of the text does not" in page


def test_known_texts_are_divided_at_a_rule_and_plotted(journalist, client_of):
    client = client_of(journalist)
    assessment = paste(client, text=BY_ANOTHER, known="\r\n --- \r\n".join(pieces(1)))
    assert assessment.known == pieces(1)
    page = shown(client, assessment)
    assert "More like the author" in page
    assert "in 1,000 words" in page


def test_urdu_is_assessed_at_once_and_gets_its_rate_from_the_librarys_samples(
    journalist, editor, client_of
):
    client, text = client_of(journalist), written_by(1, "new", "ur")
    for writer in range(5):
        add_author(f"Writer {'ABCDE'[writer]}", pieces(writer, 10, "ur"), editor)
        if writer == 1:
            assert "has not been measured" in shown(
                client, paste(client, text=text, byline="Writer B")
            )
    assert "of 50 true bylines" in shown(client, paste(client, text=text, byline="Writer B"))


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"text": " "}, "Paste the text to assess"),
        ({"text": "https://news.example/story"}, "start a check"),
        ({"text": "word " * 50_000}, "the limit is 200000"),
        ({"text": SALES, "known": "a piece\n---\n" * 11}, "11 texts"),
    ],
)
def test_a_refusal_names_the_cause_and_keeps_the_text(journalist, client_of, fields, message):
    reply = client_of(journalist).post(reverse("flags:new"), fields)
    assert reply.status_code == 400
    assert message in reply.text
    assert fields["text"].strip() in reply.text


def test_the_api_gives_the_same_flags_to_the_author_alone(journalist, colleague, api_of):
    api, body = api_of(journalist), {"text": BY_ANOTHER, "known": pieces(1)}
    reply = api.post("/api/flags", body, content_type="application/json")
    assert (reply.status_code, reply.json()["status"]) == (202, "queued")
    assess_text(reply.json()["id"])
    url = f"/api/flags/{reply.json()['id']}"
    flag = api.get(url).json()["flags"][2]
    assert (flag["kind"], flag["state"]) == ("authorship", "raised")
    assert api_of(colleague).get(url).status_code == 404
    assert api.post("/api/flags", {"text": ""}, content_type="application/json").status_code == 422


def test_the_trail_records_it_once_and_never_holds_the_text(journalist, client_of):
    client = client_of(journalist)
    assessment = paste(client, text=SALES)
    assess_text(assessment.pk)
    assess_text(assessment.pk)
    client.post(reverse("flags:delete", args=[assessment.pk]))
    entries = TrailEntry.objects.filter(action__startswith="text.").order_by("number")
    assert [e.action for e in entries] == ["text.submitted", "text.flagged", "text.deleted"]
    assert entries[1].facts["flags"][0]["state"] == "raised"
    assert not Assessment.objects.exists()
    assert not TrailEntry.objects.filter(text__contains="Verrow").exists()
    assert not Payload.objects.filter(text__contains="Verrow").exists()


def lapse():
    Assessment.objects.unfinished().update(due_at=timezone.now() - timedelta(seconds=1))
    worker.sweep()


def test_a_passing_error_is_tried_again(journalist, monkeypatch):
    assessment = submissions.submit(journalist, text=SALES)
    with monkeypatch.context() as patch:
        patch.setattr(runner, "flag_article", Mock(side_effect=OSError("disk full")))
        with pytest.raises(OSError, match="disk full"):
            assess_text(assessment.pk)
    lapse()
    assess_text(assessment.pk)
    assert Assessment.objects.get().status == "done"


def test_a_long_run_is_not_started_twice(transactional_db, journalist, api_of, monkeypatch):
    assessment, runs = submissions.submit(journalist, text=SALES), []

    def outlast_the_lease(*given):
        runs.append(api_of(journalist).get(f"/api/flags/{assessment.pk}").json()["status"])
        Assessment.objects.update(due_at=timezone.now() - timedelta(seconds=1))
        wait_for(lambda: not Assessment.objects.lost().exists(), seconds=10, pause=0.01)
        worker.sweep()
        assess_text(assessment.pk)
        return ()

    monkeypatch.setattr("verification.jobs.leases.RENEW_SECONDS", 0.02)
    monkeypatch.setattr(runner, "flag_article", outlast_the_lease)
    assess_text(assessment.pk)
    assert (runs, Assessment.objects.get().status) == (["queued"], "done")


def test_an_error_ends_as_failed(journalist, client_of, monkeypatch):
    assessment = submissions.submit(journalist, text=SALES)
    monkeypatch.setattr(runner, "flag_article", lambda *given: 1 / 0)
    assess_text(assessment.pk)
    assert "Try again" in client_of(journalist).get(assessment.get_absolute_url()).text


def test_one_person_cannot_fill_the_queue(journalist, client_of, monkeypatch):
    monkeypatch.setattr(submissions, "MAX_WAITING", 1)
    client = client_of(journalist)
    paste(client, text=SALES)
    assert client.post(reverse("flags:new"), {"text": SALES}).status_code == 429
