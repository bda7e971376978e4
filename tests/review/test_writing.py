"""Two people in the same forms, as a browser posts them."""

import pytest
from django.urls import reverse
from lxml import html

from tests.review.conftest import SUMMARY, write
from verification.checks.edit.claims import edit_claims
from verification.review.models import Review


class Tab:
    """The write-up form as one person has it open."""

    def __init__(self, client, check, view="review:panel", action="review:write"):
        self.client, self.action = client, reverse(action, args=[check.pk])
        page = html.fromstring(client.get(reverse(view, args=[check.pk])).text)
        [form] = page.xpath("//form[.//*[@name='summary']]")
        self.fields = {name: value.removeprefix("\n") for name, value in form.form_values()}

    def post(self, button=None, **typed):
        self.fields |= typed
        response = self.client.post(self.action, self.fields | (button or {}))
        if response.content:
            self.page = html.fromstring(f"<div>{response.text}</div>")
            for hidden in self.page.xpath("//input[@name='seen' or @name='revision']"):
                self.fields[hidden.name] = hidden.value
        return response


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
    assert (review.reply_status, review.proposed) == ("replied", "False")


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
    assert "Summary: " in mine.post(summary="word " * 5000).text
    assert Review.of(draft).summary == SUMMARY


def test_sending_needs_a_summary(draft, mine):
    assert "summary first" in mine.post({"send": 1}, summary="").text
    assert mine.post({"send": 1}, summary="Open.")["HX-Refresh"]
    draft.refresh_from_db()
    assert draft.state == "in_review"


def test_an_editor_edits_and_signs_in_one_step(draft, screen):
    assert screen.post({"sign_off": 1}, summary="Open.", rating="False").status_code == 302
    review = Review.of(draft)
    assert (review.summary, review.rating_label) == ("Open.", "False")


def test_a_late_change_stops_the_sign_off_and_keeps_the_typing(draft, screen, journalist):
    write(journalist, draft, reply="We deny it.")
    response = screen.post({"sign_off": 1}, summary="Open.", rating="False", reason="Rang them.")
    assert response.status_code == 409
    for text in ("changed after", "We deny it.", "Open.", "Rang them."):
        assert text in response.text
    assert not Review.of(draft).signed_at


def test_an_editor_who_is_too_late_still_sees_their_text(draft, screen, chief, client_of):
    Tab(client_of(chief), draft, "review:screen", "review:screen").post(
        {"sign_off": 1}, rating="False"
    )
    response = screen.post({"sign_off": 1}, summary="My better words.", rating="False")
    assert "My better words." in response.text
    assert Review.of(draft).summary == SUMMARY


def test_the_rating_follows_a_reworded_claim(flagged, journalist, client_of, work):
    first, second = flagged.claims.all()
    write(journalist, flagged, claim_id=second.pk)
    tab = Tab(client_of(journalist), flagged)
    edit_claims(journalist, flagged.pk, [first.text, "The fare has doubled."], "en", ["searxng"])
    work()
    assert tab.post(summary="It has not.").status_code == 200
    assert Review.of(flagged).statement().text == "The fare has doubled."
