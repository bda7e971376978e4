"""How a page follows its running check: held requests, and what a redraw leaves out."""

import re
import threading
from dataclasses import replace
from html import unescape
from types import SimpleNamespace

import pytest
from django.db.models import F

from tests.checks import stand_ins
from verification.checks.intake.submissions import Submission, submit
from verification.checks.models import Check, CheckedClaim
from verification.engine.stages import Glimpse, Preview
from verification.screens.checks import waiting

THREADED = {"wsgi.multithread": True}


@pytest.fixture
def clock(monkeypatch):
    """It moves only while a request is held, and each pause takes a step from `steps`."""
    clock = SimpleNamespace(now=0.0, steps=[], monotonic=lambda: clock.now)

    def sleep(seconds):
        clock.now += seconds
        if clock.steps:
            clock.steps.pop(0)()

    clock.sleep = sleep
    monkeypatch.setattr(waiting, "time", clock)
    return clock


@pytest.fixture
def running(journalist):
    return submit(Submission(stand_ins.CLAIM), journalist)


@pytest.fixture
def follow(browser, running):
    """Ask as the page does that was drawn when the check began."""
    url = asked_by(browser.get(running.get_absolute_url()), '<div id="live"')
    return lambda server=THREADED: browser.get(url, **server)


def asked_by(response, element):
    return unescape(re.search(f'{element}[^>]* hx-get="([^"]+/live/[^"]+)"', response.text)[1])


def advance():
    Check.objects.update(revision=F("revision") + 1)


def test_a_request_is_held_for_a_while_if_nothing_happens(follow, clock):
    assert follow().status_code == 204
    assert clock.now >= waiting.LONGEST


def test_changes_in_quick_succession_are_drawn_once(follow, running, clock):
    clock.steps = [advance] * 3
    assert f"revision={running.revision + 3}&" in follow().text
    assert clock.now < waiting.LONGEST_BURST


def test_a_check_that_never_rests_is_drawn_all_the_same(follow, clock):
    clock.steps = [advance] * 50
    assert follow().status_code == 200
    assert clock.steps


@pytest.mark.parametrize(("stage", "is_held"), [("RANKED", True), ("DECIDED", False)])
def test_a_preview_gives_way_to_a_verdict_at_once_and_to_a_ranking_a_little_later(
    browser, running, clock, stage, is_held
):
    glimpse = Glimpse("https://one.example/", "Invented", stand_ins.DENIAL, None, False)
    claim = running.claims.get()
    claim.retrieval = replace(claim.retrieval, preview=Preview((glimpse,), 3))
    claim.save()
    url = asked_by(browser.get(running.get_absolute_url()), '<div id="live"')
    clock.steps = [lambda: running.claims.update(stage=CheckedClaim.Stage[stage]), advance]
    assert browser.get(url, **THREADED).status_code == 200
    assert (clock.now >= waiting.WEIGHING) == is_held
    assert clock.now < waiting.LONGEST


def test_the_end_is_drawn_at_once(follow, clock, work):
    clock.steps = [work, advance]
    assert 'data-status="done"' in follow().text
    assert clock.steps == [advance]


def test_whoever_loses_the_check_while_waiting_sees_no_more_of_it(follow, clock, colleague):
    clock.steps = [lambda: Check.objects.update(author=colleague), advance]
    assert follow().status_code == 404


def test_no_request_is_held_that_would_keep_others_waiting(follow, clock, monkeypatch):
    assert follow({"wsgi.multithread": False}).status_code == 204
    monkeypatch.setattr(waiting, "_places", threading.BoundedSemaphore(1))
    clock.steps = [lambda: answers.append((clock.now, follow().status_code, clock.now))]
    answers = [clock.now]
    follow()
    before, (asked, status, answered) = answers
    assert (before, status, answered) == (0, 204, asked)
    assert waiting._places.acquire(blocking=False)


def test_folded_pages_wait_until_asked_for_except_on_a_whole_page(
    browser, follow, running, provider, work
):
    provider.hits = tuple(
        stand_ins.hit(f"site{n}", f"{stand_ins.DENIAL} Ask {n}.") for n in range(20)
    )
    work()
    brief = follow()
    assert brief.text.count('<li id="page-') < 20
    for url in (asked_by(brief, "<p"), running.get_absolute_url()):
        assert browser.get(url).text.count('<li id="page-') == 20
    advance()
    assert browser.get(asked_by(brief, '<div id="live"')).text.count('<li id="page-') == 20
