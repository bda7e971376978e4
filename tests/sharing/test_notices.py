from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from django.utils.html import strip_tags

from tests.review.conftest import sign, write
from verification.audit.models import TrailEntry
from verification.checks.edit.deletion import delete_check
from verification.notices.models import Deadline
from verification.notices.worker import sweep
from verification.review import steps


@pytest.fixture
def told(api_of):
    def told(user, query=""):
        notices = api_of(user).get(f"/api/notices{query}").json()["items"]
        return [notice["kind"] for notice in reversed(notices)]

    return told


@pytest.fixture
def due(draft, api_of, journalist):
    def due(hours):
        at = hours and timezone.now() + timedelta(hours=hours)
        url = f"/api/checks/{draft.pk}/deadline"
        return api_of(journalist).put(url, {"due": at}, "application/json").status_code

    return due


def let_it_pass():
    Deadline.objects.update(at=timezone.now())
    sweep()
    sweep()


def test_each_step_reaches_those_whom_it_concerns_but_not_its_actor(
    draft, share, told, journalist, colleague, outsider, editor, admin
):
    for step in (
        lambda: share(draft, coworkers=["colleague"], readers=["outsider"]),
        lambda: steps.assign(admin, draft, editor),
        lambda: steps.send_back(editor, draft, "Call the council."),
        lambda: steps.leave_comment(colleague, draft, "I have called."),
        lambda: sign(editor, draft),
    ):
        step()
        sweep()
    assert told(journalist) == ["assigned", "sent_back", "commented", "signed_off"]
    assert told(colleague) == ["shared", "assigned", "sent_back", "signed_off"]
    assert told(outsider) == ["shared", "signed_off"]
    assert told(editor) == ["assigned", "commented"]
    assert told(admin) == []


def test_a_notice_goes_with_the_right_to_see_its_check(
    draft, share, told, journalist, colleague, editor, client_of
):
    browser = client_of(colleague)
    share(draft, newsroom=True)
    assert told(colleague) == ["shared"]
    assert ">1<" in browser.get("/notices/count/").text
    share(draft)
    assert told(colleague) == []
    assert not browser.get("/notices/count/").text.strip()
    steps.leave_comment(editor, draft, "Never delivered.")
    delete_check(journalist, draft.pk)
    assert told(editor) == told(journalist) == []


def test_read_and_unread(draft, told, journalist, editor, client_of):
    browser = client_of(journalist)
    steps.assign(editor, draft, editor)
    steps.leave_comment(editor, draft, "One.")
    newest, oldest = (notice.pk for notice in browser.get("/notices/").context["page"])
    assert client_of(editor).post(f"/notices/{oldest}/open/").status_code == 404
    assert browser.post(f"/notices/{oldest}/open/").url == draft.get_absolute_url()
    assert told(journalist, "?unread=true") == ["commented"]
    steps.send_back(editor, draft, "It arrives while the list is open.")
    sweep()
    browser.post(f"/notices/{newest}/mark-all/")
    browser.post(f"/notices/{oldest}/mark/")
    assert told(journalist, "?unread=true") == ["assigned", "sent_back"]


def test_a_deadline_passes_once_and_a_new_one_again(due, told, journalist):
    assert (due(-1), due(24 * 400), due(2)) == (409, 409, 200)
    sweep()
    assert told(journalist) == []
    let_it_pass()
    assert told(journalist) == ["deadline_passed"]
    due(1)
    let_it_pass()
    assert told(journalist) == ["deadline_passed"] * 2


@pytest.mark.parametrize("meanwhile", ["replied", "signed off", "removed"])
def test_a_deadline_that_no_longer_matters_passes_in_silence(
    draft, due, journalist, editor, meanwhile
):
    due(2)
    {
        "replied": lambda: write(journalist, draft, reply_status="replied", reply="It is shut."),
        "signed off": lambda: sign(editor, draft),
        "removed": lambda: due(None),
    }[meanwhile]()
    let_it_pass()
    assert not TrailEntry.objects.filter(action="deadline.passed").exists()


def test_the_form_and_the_trail_keep_to_the_desks_time_zone(draft, journalist, client_of, settings):
    settings.TIME_ZONE = "Asia/Karachi"
    browser, day = client_of(journalist), timezone.now() + timedelta(days=3)
    card = browser.post(f"/notices/deadline/{draft.pk}/", {"due": f"{day:%Y-%m-%d}T17:00"})
    assert Deadline.objects.get().at.hour == 12
    assert ", 17:00." in card.text
    assert ", 17:00</bdi>" in browser.get("/trail/").context["rows"][0][0].sentence


def test_more_notices_take_no_more_queries(checked, share, colleague, client_of):
    browser, counts = client_of(colleague), []
    for _ in range(3):
        share(checked(), newsroom=True)
        sweep()
        with CaptureQueriesContext(connection) as queries:
            for url in ("/notices/", "/checks/"):
                browser.get(url)
        counts.append(len(queries))
    assert len(set(counts)) == 1


def test_the_card_says_whether_a_reply_is_still_awaited(draft, due, journalist, client_of):
    def card():
        return client_of(journalist).get(f"/notices/deadline/{draft.pk}/").text

    due(2)
    assert "has until" in card()
    let_it_pass()
    assert "was due" in card()
    write(journalist, draft, reply_status="declined")
    assert "has answered" in card()


def test_an_assignment_is_worded_for_its_reader(draft, journalist, editor, admin, client_of):
    steps.assign(admin, draft, admin)
    steps.assign(admin, draft, editor)
    assert "admin assigned this check to you." in strip_tags(
        client_of(editor).get("/notices/").text
    )
    shown = strip_tags(client_of(journalist).get("/notices/").text)
    assert "admin assigned this check to editor." in shown
    assert "admin took on the review of this check." in shown
