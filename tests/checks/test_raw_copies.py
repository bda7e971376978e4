from dataclasses import replace

import pytest

from tests.checks import stand_ins
from tests.checks.test_erasure import WEATHER
from verification.accounts.models import Desk
from verification.audit import snapshots
from verification.audit.integrity import verify_trail
from verification.audit.models import TrailEntry
from verification.checks import worker
from verification.checks.run.replay import replay
from verification.engine import pipeline
from verification.engine.evidence.findings import PageLabel
from verification.engine.retrieval.results import Hit


@pytest.fixture
def raw_copies(checked, provider, web, django_capture_on_commit_callbacks):
    """Of an unrelated page and a denial, after a check and the worker's tidying."""

    def of_a_check():
        urls = [
            web.add("Gardens", "Sow beans in March, and keep them watered until June. " * 3),
            web.add("Bridge: false", f"{stand_ins.DENIAL} {WEATHER}"),
        ]
        provider.hits = tuple(map(Hit, urls))
        with django_capture_on_commit_callbacks(execute=True):
            check = checked()
            worker.sweep()
        pages = check.pages.all()
        kept = {digest for page in pages for digest in (page.raw_snapshot, page.text_snapshot)}
        named = {digest for entry in TrailEntry.objects.all() for digest in entry.snapshots}
        assert kept - {""} == named == set(snapshots.stored_digests())
        assert all(page.text_snapshot and page.fetched_at for page in pages)
        assert (check.verdict, replay(check).differences) == ("refuted", [])
        assert not verify_trail().faults
        return [bool(page.raw_snapshot) for page in pages]

    return of_a_check


def test_of_a_page_that_is_not_relevant_only_the_text_is_kept(raw_copies):
    assert raw_copies() == [False, True]


def test_a_desk_can_keep_every_raw_copy(raw_copies):
    Desk.objects.update_or_create(defaults={"keeps_every_raw_copy": True})
    assert raw_copies() == [True, True]


def test_a_page_that_ranked_as_not_relevant_and_takes_a_side_has_its_raw_copy(
    raw_copies, monkeypatch
):
    rank_pages = pipeline.rank_pages

    def misjudged(evidence):
        return tuple(replace(p, label=PageLabel.NOT_RELEVANT) for p in rank_pages(evidence))

    monkeypatch.setattr(pipeline, "rank_pages", misjudged)
    assert raw_copies() == [False, True]
