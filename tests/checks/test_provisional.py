"""A slow page keeps the final verdict waiting, but not the journalist. Every page is invented."""

import threading
from dataclasses import replace
from urllib.parse import urlsplit

import pytest

from tests.checks import stand_ins
from verification.audit.models import TrailEntry
from verification.checks.intake.submissions import Submission, submit
from verification.checks.run.runner import run_check
from verification.engine.retrieval.results import Article, Hit


@pytest.fixture
def while_slow(journalist, provider, reliable, web, browser, api_of):
    """Runs a check, and gives it with each page and JSON claim that showed a preview."""

    def run():
        url = web.add("Weather", "Rain is expected in the hills on Sunday. " * 20, indexed=False)
        arrives = threading.Event()
        web.before_reply = lambda path: path == urlsplit(url).path and arrives.wait(2)
        provider.hits = (*provider.hits, Hit(url))
        check, seen = submit(Submission(stand_ins.CLAIM, language="en"), journalist), []

        def look(claim):
            if claim.retrieval.preview:
                [out] = api_of(journalist).get(f"/api/checks/{check.pk}").json()["claims"]
                seen.append((browser.get(check.get_absolute_url()).text, out))
                arrives.set()

        run_check(check.pk, look)
        web.before_reply = lambda path: None
        return check, seen

    provider.hits = (reliable("courier", f"{stand_ins.DENIAL} <b>Daily</b>"), *provider.hits[::2])
    return run


def test_a_provisional_verdict_is_marked_recorded_and_then_replaced(while_slow, browser):
    check, [(page, out), *_] = while_slow()
    assert "Provisional verdict" in page
    assert stand_ins.DENIAL in page
    assert "<b>" not in page
    assert (out["provisional"], out["verdict"]) == ("refuted", None)
    assert TrailEntry.objects.get(action="claim.previewed").facts["awaited"] == 1
    assert "Provisional verdict" not in browser.get(check.get_absolute_url()).text
    assert check.claims.get().retrieval.preview is None


def test_a_preview_marks_text_that_was_read_from_pixels(while_slow, provider):
    first, *others = provider.hits
    scanned = Article(f"{stand_ins.DENIAL} " * 3, from_pixels=True)
    provider.hits = (replace(first, article=scanned), *others)
    assert "Read from pixels" in while_slow()[1][0][0]


def test_an_erased_page_is_never_previewed(while_slow, checked, erase):
    erase(checked().pages.get(search_rank=1))
    assert not while_slow()[1]
