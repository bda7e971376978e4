"""Two people in the same forms, as a browser posts them."""

from urllib.parse import urlencode

import pytest
from django.urls import reverse
from lxml import html

from tests.review.conftest import SUMMARY, write
from verification.audit.models import TrailEntry
from verification.checks.edit.claims import edit_claims
from verification.review.models import DraftDecision, Review
from verification.review.steps import leave_comment, send_back, send_to_review


class Tab:
    """The write-up form as one person has it open."""

    def __init__(self, client, check, view="review:panel", action="review:write"):
        self.client, self.action = client, reverse(action, args=[check.pk])
        self.first = check.claims.first().lineage
        page = html.fromstring(client.get(reverse(view, args=[check.pk])).text)
        [form] = page.xpath("//form[.//*[@name='summary']]")
        self.fields = {name: value.removeprefix("\n") for name, value in form.form_values()}
        self.fields |= {e.name: e.value for e in page.xpath("//input[@form='decision']")}

    def post(self, button=None, **typed):
        """`proposed` and `rating` are those of the first claim."""
        for name in {"proposed", "rating"} & {*typed}:
            typed[f"{name}-{self.first}"] = typed.pop(name)
        self.fields |= typed
        response = self.client.post(self.action, self.fields | (button or {}))
        if response.content:
            self.page = html.fromstring(f"<div>{response.text}</div>")
            for hidden in self.page.xpath("//input[@type='hidden']"):
                self.fields[hidden.name] = hidden.value
        return response

    def sign(self, **typed):
        """Sign off, and once more if that only draws the warning of what is missing."""
        response = self.post({"sign_off": 1}, **typed)
        return self.post({"sign_off": 1}) if "Sign off anyway" in response.text else response


@pytest.fixture
def mine(draft, client_of, journalist):
    return Tab(client_of(journalist), draft)


@pytest.fixture
def screen(draft, client_of, editor):
    return Tab(client_of(editor), draft, "review:screen", "review:screen")


def test_edits_to_different_fields_are_both_kept(draft, mine, client_of, editor):
    theirs = Tab(client_of(editor), draft)
    assert theirs.post(summary="Open since May.").status_code == 200
    assert mine.post(reply="No comment.\r\nReally.").status_code == 200
    assert mine.post(proposed="False").status_code == 200
    review = Review.of(draft)
    assert (review.summary, review.reply) == ("Open since May.", "No comment.\nReally.")
    assert (review.reply_status, review.main.proposed) == ("replied", "False")


def test_a_clash_shows_the_other_text_and_overwrites_only_when_asked(draft, mine, editor):
    write(editor, draft, summary="Theirs.")
    for _ in range(2):
        response = mine.post(summary="Mine.")
        assert (response.status_code, Review.of(draft).summary) == (409, "Theirs.")
        assert "Theirs." in response.text
    [button] = mine.page.xpath("//button[@name='seen']")
    assert mine.post({"seen": button.get("value")}).status_code == 200
    assert Review.of(draft).summary == "Mine."


def test_too_long_a_summary_is_refused_by_name(draft, mine):
    assert "Summary: " in mine.post(summary="word " * 11_000).text
    assert Review.of(draft).summary == SUMMARY


def test_sending_needs_a_summary(draft, mine):
    assert "summary first" in mine.post({"send": 1}, summary="").text
    assert mine.post({"send": 1}, summary="Open.")["HX-Refresh"]
    draft.refresh_from_db()
    assert draft.state == "in_review"


def test_an_editor_edits_and_signs_in_one_step(draft, screen):
    assert screen.sign(summary="Open.", rating="False").status_code == 302
    review = Review.of(draft)
    assert (review.summary, review.main.label) == ("Open.", "False")


def test_a_late_change_stops_the_sign_off_and_keeps_the_typing(draft, screen, journalist):
    write(journalist, draft, reply="We deny it.")
    response = screen.post({"sign_off": 1}, summary="Open.", rating="False", reason="Rang them.")
    assert response.status_code == 409
    for text in ("changed after", "We deny it.", "Open.", "Rang them."):
        assert text in response.text
    assert not Review.of(draft).signed_at


def test_an_editor_who_is_too_late_still_sees_their_text(draft, screen, chief, client_of):
    Tab(client_of(chief), draft, "review:screen", "review:screen").sign(rating="False")
    response = screen.post({"sign_off": 1}, summary="My better words.", rating="False")
    assert "My better words." in response.text
    assert Review.of(draft).summary == SUMMARY


def test_the_rating_follows_a_reworded_claim(flagged, journalist, client_of, work):
    first = flagged.claims.first()
    write(journalist, flagged, proposed=["", "False"])
    tab = Tab(client_of(journalist), flagged)
    edit_claims(journalist, flagged.pk, [first.text, "The fare has doubled."], "en", ["searxng"])
    work()
    assert tab.post(summary="It has not.").status_code == 200
    assert Review.of(flagged).main.statement.text == "The fare has doubled."


def test_the_proposed_rating_stays_with_its_claim(flagged, journalist, client_of, editor):
    first, second = (claim.text for claim in flagged.claims.all())
    Review.objects.all().delete()
    Tab(client_of(journalist), flagged).post(proposed="False")
    edit_claims(journalist, flagged.pk, [second, first], "en", ["searxng"])
    review = Review.of(flagged)
    assert (review.main.statement.text, review.main.proposed) == (first, "False")

    edit_claims(journalist, flagged.pk, [second], "en", ["searxng"])
    assert Review.of(flagged).main.proposed == ""
    assert "has been removed" in client_of(journalist).get(flagged.get_absolute_url()).text
    assert "Proposed rating" not in client_of(editor).get("/review/").text


def test_save_keeps_an_editors_own_rating_and_reason(draft, screen, client_of, editor, chief):
    assert screen.post(rating="Half true", reason="One lane is shut.").status_code == 302
    mine, theirs = (Tab(client_of(e), draft, "review:screen").fields for e in (editor, chief))
    rating = f"rating-{screen.first}"
    assert (mine[rating], mine["reason"]) == ("Half true", "One lane is shut.")
    assert (theirs.get(rating), theirs["reason"]) == (None, "")
    screen.sign()
    assert Review.of(draft).main.label == "Half true"
    assert not DraftDecision.objects.exists()


def test_nobody_signs_past_a_comment_that_they_have_not_seen(draft, screen, journalist):
    leave_comment(journalist, draft, "Hold on, the council has just rung.")
    refused = screen.post({"sign_off": 1}, rating="False")
    assert "new comment" in refused.text
    assert "the council has just rung" in refused.text
    assert screen.sign().url == "/review/"


@pytest.mark.parametrize("step", ["sign_off", "send_back"])
def test_a_decision_that_is_sent_twice_is_taken_once(draft, screen, step):
    if step == "sign_off":
        assert "Sign off anyway" in screen.post({step: 1}, rating="False").text
    for _ in range(2):
        assert screen.post({step: 1}, rating="False", reason="Rang them.").url == "/review/"
    assert draft.comments.count() == 1


def test_an_open_panel_is_drawn_again_only_when_it_is_out_of_date(
    draft, client_of, journalist, editor
):
    client = client_of(journalist)

    def is_redrawn_after(step, *arguments, **values):
        page = html.fromstring(client.get(draft.get_absolute_url()).text)
        address = page.get_element_by_id("review").get("hx-get")
        told = {e.name: e.value for e in page.xpath("//*[@name='seen' or @name='last_comment']")}
        step(*arguments, **values)
        return client.get(f"{address}&{urlencode(told)}").status_code == 200

    assert not is_redrawn_after(draft.refresh_from_db)
    assert is_redrawn_after(send_to_review, journalist, draft)
    assert is_redrawn_after(send_back, editor, draft, "Ask the council.")
    assert is_redrawn_after(leave_comment, editor, draft, "And the police.")
    assert is_redrawn_after(write, editor, draft, summary="Open.")


def test_a_first_save_records_only_what_was_changed(checked, client_of, journalist):
    Tab(client_of(journalist), checked()).post(summary="Open.")
    assert TrailEntry.objects.last().facts == {"fields": ["summary"]}
