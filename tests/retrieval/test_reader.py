import subprocess
import sys
import threading
import time
from contextlib import closing
from dataclasses import replace
from datetime import date

import pytest

from tests.retrieval.invented import HEADLINE, STORY, article, page
from verification.engine.retrieval.messages import link_in
from verification.engine.retrieval.reader import Reader, ReadingLimits
from verification.engine.retrieval.results import (
    LINKED,
    Article,
    Hit,
    PageStatus,
    Query,
    Search,
    SearchStatus,
)

CLAIM = "The Marlow bridge failed its last inspection"


def found(*hits):
    return [Search("searxng", Query(CLAIM, "en"), SearchStatus.OK, hits)]


def test_pages_keep_search_order_and_a_bad_one_costs_only_itself(reader, site):
    def late(request):
        time.sleep(0.1)
        request.reply(article())

    searches = found(
        Hit(site.route("/late", late), published=date(2024, 5, 3)),
        Hit(f"{site.url}/gone", "Gone"),
        Hit(site.serve("/known", article())),
        Hit(site.serve("/s", article()) + "?q=marlow+bridge+failed"),
        Hit(site.serve("/wall", page("<p>Subscribe to continue reading.</p>"))),
        Hit(None, article=Article("From the library.")),
    )
    pages = list(reader.read_searches(searches, CLAIM, 7, known_urls=[f"{site.url}/known/"]))
    assert [(p.search_rank, p.status, bool(p.article)) for p in pages] == [
        (7, PageStatus.READ, True),
        (8, PageStatus.NOT_FOUND, False),
        (9, PageStatus.ECHOES_QUERY, False),
        (10, PageStatus.PAYWALL, False),
        (11, PageStatus.READ, True),
    ]
    assert (pages[0].title, pages[0].article.published) == (HEADLINE, date(2024, 5, 3))
    assert pages[0].download.body == article().encode()


def test_a_site_gets_a_limited_number_of_connections(reader, site):
    limit = ReadingLimits().connections_per_site
    together, room, crowded = threading.Barrier(limit), threading.Semaphore(limit), []

    def answer(request):
        crowded.append(not room.acquire(blocking=False))
        together.wait(10)
        time.sleep(0.05)
        room.release()
        request.reply(article())

    hits = [Hit(site.route(f"/{n}", answer)) for n in range(3 * limit)]
    assert all(page.article for page in reader.read_searches(found(*hits), CLAIM))
    assert not any(crowded)


def test_a_pasted_link_is_cleaned_and_read(reader, site):
    url = site.serve("/νέα", article())
    read = reader.read_url(f"  {url.removeprefix('http://')}?utm_source=chat ")
    assert (read.url, read.article.text) == (url, "\n".join(STORY))
    assert "desk@invented.example" in site.requests[0].headers["User-Agent"]
    assert reader.read_url("not a link").status is PageStatus.BAD_URL


def test_extraction_is_killed_at_its_limit_and_the_next_page_is_read():
    reader = Reader(limits=ReadingLimits(file_seconds=1))
    try:
        nested = page("<div>" * 400_000).encode()
        assert reader.read_document(nested, "text/html").status is PageStatus.TIMED_OUT
        assert reader.read_document(article().encode(), "text/html").title == HEADLINE
    finally:
        reader.close()


def test_an_oversized_file_is_refused():
    reader = Reader(limits=ReadingLimits(file_size=10))
    assert reader.read_document(b"a" * 11, "text/plain").status is PageStatus.TOO_LARGE


@pytest.mark.slow
def test_extraction_processes_end_with_their_parent():
    program = (
        "import os; from verification.engine.retrieval.reader import Reader;"
        "reader = Reader(); reader.warm(); reader.read_document(b'Text.', 'text/plain');"
        "os.kill(os.getpid(), 9)"
    )
    # The children share the standard error, so this returns only once they are gone.
    ended = subprocess.run([sys.executable, "-c", program], stderr=subprocess.PIPE, timeout=60)
    assert (ended.returncode, ended.stderr) == (-9, b"")


def test_a_page_is_reused_for_a_while_with_the_time_at_which_it_was_read(site):
    reader = Reader(["127.0.0.1"], limits=ReadingLimits(reuse_seconds=0.5))
    try:
        url = site.serve("/a", status=503)
        assert reader.read_url(url).status is PageStatus.SERVER_ERROR
        first = reader.read_url(site.serve("/a", article()))
        [again] = reader.read_searches(found(Hit(url)), CLAIM)
        assert (again.download, len(site.requests)) == (first.download, 2)
        time.sleep(0.5)
        assert reader.read_url(url).download.fetched_at > first.download.fetched_at
    finally:
        reader.close()


@pytest.mark.parametrize("numbered", ["/story/{}/", "/story/page/{}", "/story-p{}.html"])
def test_a_paged_article_is_read_as_far_as_its_pages_go(reader, site, numbered):
    for n, line in enumerate(STORY[:3], 1):
        pager = f'<div class="pagination"><a href="{numbered.format(n + 1)}">{n + 1}</a></div>'
        site.serve(numbered.format(n) if n > 1 else "/story", article(pager, lines=[line]))
    read = reader.read_url(f"{site.url}/story").article
    assert (read.text, read.cut_short) == ("\n".join(STORY[:3]), PageStatus.NOT_FOUND)


@pytest.mark.parametrize(("pages", "cut_short"), [(10, None), (11, PageStatus.TOO_LARGE)])
def test_every_page_keeps_its_links_in_place_and_one_too_many_is_owned_up_to(
    reader, site, pages, cut_short
):
    for n in range(1, pages + 1):
        head = f'<link rel="next" href="/story/{n + 1}">' * (n < pages)
        own = f'{STORY[1]} See <a href="/report">table {n}</a> of the report.'
        site.serve(f"/story/{n}", article(head=head, lines=[STORY[0], own]))
    read = reader.read_url(f"{site.url}/story/1").article
    [link] = read.links
    assert [read.text[start:end] for start, end in link.spans] == [
        f"table {n}" for n in range(1, 11)
    ]
    assert read.cut_short is cut_short


def test_a_very_long_page_is_abridged_only_if_a_search_found_it(reader, site):
    lines = [f"On day {n} the ferry sailed at dawn, and came back at dusk." for n in range(2000)]
    url = site.serve("/log", article(lines=[*lines[:900], STORY[3], *lines[900:]]))
    [searched] = reader.read_searches(found(Hit(url)), CLAIM)
    assert STORY[3] in searched.article.text
    assert lines[500] not in searched.article.text
    [linked] = reader.read_searches([replace(found(Hit(url))[0], provider=LINKED)], CLAIM)
    assert linked.article == reader.read_url(url).article
    assert lines[500] in linked.article.text


@pytest.mark.parametrize(("here", "there"), [("/bridge", "/ferry"), ("/p/1041", "/p/1042")])
def test_the_next_post_is_not_a_further_page(reader, site, here, there):
    site.serve(there, article())
    reader.read_url(site.serve(here, article(head=f'<link rel="next" href="{there}">')))
    assert len(site.requests) == 1


@pytest.mark.parametrize(
    ("typed", "path"),
    [
        ("Is this true? {}/a", "/a"),
        ("{}/a، هل هذا الخبر صحيح؟", "/a"),
        ("Please check ({}/a_(b)).", "/a_(b)"),
        ("{}/Verrow_Inc.", "/Verrow_Inc."),
    ],
)
def test_a_link_is_found_in_a_message(reader, site, typed, path):
    url = site.serve(path, article())
    read = reader.read_url(typed.format(site.url))
    assert (read.url, read.status) == (url, PageStatus.READ)


def test_a_claim_with_a_link_beside_it_stays_a_claim():
    assert link_in("The bridge fell https://invented-post.example/a") is None


@pytest.mark.parametrize(
    ("code", "status"),
    [(200, PageStatus.READ), (404, PageStatus.NOT_FOUND), (500, PageStatus.SERVER_ERROR)],
)
def test_two_claims_that_want_a_page_at_once_fetch_it_once(reader, site, code, status):
    both_asked = threading.Event()

    def held_back(request):
        both_asked.wait(5)
        request.reply(article(), code)

    searches = found(Hit(site.route(f"/wanted-twice-{code}", held_back)))
    arrivals = [reader.read_searches(searches, CLAIM) for _ in range(2)]
    time.sleep(0.1)  # time for a second request to be sent
    both_asked.set()
    assert [page.status for pages in arrivals for page in pages] == [status] * 2
    assert len(site.requests) == 1


@pytest.mark.parametrize(("code", "later"), [(500, PageStatus.READ), (403, PageStatus.REFUSED)])
def test_a_site_that_broke_down_is_asked_again_sooner_than_one_that_refused(site, code, later):
    with closing(Reader(["127.0.0.1/32"], limits=ReadingLimits(retry_seconds=0))) as reader:
        searches = found(Hit(url := site.serve("/story", status=code)))
        list(reader.read_searches(searches, CLAIM))
        site.serve("/story", article())
        assert [page.status for page in reader.read_searches(searches, CLAIM)] == [later]
        assert reader.read_url(url).status is PageStatus.READ  # a person's own link is always tried
        assert [page.status for page in reader.read_searches(searches, CLAIM)] == [PageStatus.READ]
