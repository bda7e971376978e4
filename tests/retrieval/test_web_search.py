"""ddgs's own client and parsers, on invented result pages that a loopback server gives."""

import threading
import time
from dataclasses import replace
from urllib.parse import quote, urlsplit

import pytest
from ddgs.http_client import HttpClient

from verification.engine.retrieval.providers import pacing, web
from verification.engine.retrieval.providers.pacing import Pace
from verification.engine.retrieval.results import Purpose, Query
from verification.engine.retrieval.search import search_all

QUERY = Query("Marlow bridge failed inspection", "es")
URLS = [
    "https://a.example/Annual%20Report.pdf",
    "https://b.example/story?id=7&part=a%26b+c",
    "https://en.wikipedia.org/wiki/Marlow_bridge",
]
DUCKDUCKGO, YAHOO, BING = "/html.duckduckgo.com", "/search.yahoo.com", "/www.bing.com"
PAGES = {
    DUCKDUCKGO: "".join(
        f'<div class="result__body"><h2><a>A &amp; B</a></h2><a href="{href}">Words</a></div>'
        for href in [
            "https://duckduckgo.com/y.js?ad=1",
            *(f"//duckduckgo.com/l/?uddg={quote(url, safe='')}&amp;rut=1" for url in URLS),
        ]
    ),
    YAHOO: "".join(
        '<div><div class="compTitle"><a href="https://r.search.yahoo.com/_ylt=1/RU='
        f'{quote(url, safe="")}/RK=2/RS=x"><h3>A &amp; B</h3></a></div><div>Words</div></div>'
        for url in URLS
    ),
    BING: "".join(
        f'<div class="newsitem" url="{url.replace("&", "&amp;")}" data-title="A &amp; B">'
        '<div class="snippet">Words</div><span aria-label="3 hours ago"></span></div>'
        for url in URLS
    ),
}


@pytest.fixture(autouse=True)
def engines(site, monkeypatch):
    """ddgs has no setting for its addresses, so each host becomes a path on the server."""

    def request(client, method, url, real=HttpClient.request, **options):
        return real(client, method, f"{site.url}/{urlsplit(url).hostname}", **options)

    monkeypatch.setattr(HttpClient, "request", request)
    for name in ("WEB", "NEWS"):
        monkeypatch.setattr(web, name, [replace(e, pace=Pace(1, 0)) for e in getattr(web, name)])
    for path, page in PAGES.items():
        site.serve(path, f"<html><body>{page}</body></html>")


def asked(site):
    return [request.path.partition("?")[0] for request in site.requests]


@pytest.mark.parametrize(
    ("purpose", "engine"),
    [(Purpose.CLAIM, DUCKDUCKGO), (Purpose.OTHER_SIDE, YAHOO), (Purpose.NEWS, BING)],
)
def test_results_keep_their_addresses_and_the_engines_order(site, purpose, engine):
    search = web.Web().search(replace(QUERY, purpose=purpose))
    assert [(h.url, h.title, h.snippet) for h in search.hits] == [
        (u, "A & B", "Words") for u in URLS
    ]
    assert asked(site) == [engine]


def test_a_claim_asks_each_engine_once(site):
    queries = [
        QUERY,
        Query("Marlow", "es", Purpose.KEYWORDS),
        Query("no", "es", Purpose.OTHER_SIDE),
    ]
    assert [search.status for search in search_all(queries, [web.Web()])] == ["ok"] * 3
    fields = dict(zip(asked(site), (request.fields for request in site.requests), strict=True))
    assert (fields[DUCKDUCKGO]["q"], fields[DUCKDUCKGO]["l"]) == (QUERY.text, "es-es")
    assert (fields[BING]["q"], fields[BING]["first"], fields[YAHOO]["p"]) == ("Marlow", "1", "no")


def test_an_engine_that_blocks_is_left_alone_and_the_other_answers(site):
    site.serve(DUCKDUCKGO, "Select all the ducks", status=202)
    assert [web.Web().search(QUERY).status for _ in range(2)] == ["ok", "ok"]
    assert asked(site) == [DUCKDUCKGO, YAHOO, YAHOO]


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        (lambda request: request.reply("<p>No results.</p>"), "degraded"),
        (lambda request: request.reply(status=429), "rate_limited"),
        (lambda request: None, "failed"),
    ],
)
def test_web_search_never_claims_that_nothing_exists(site, answer, status):
    for path in PAGES:
        site.route(path, answer)
    assert web.Web().search(QUERY).status == status


def test_the_search_goes_through_a_proxy(site, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", site.url)
    assert web.Web().search(QUERY).status == "ok"
    assert asked(site) == [site.url + DUCKDUCKGO]


def test_threads_share_one_pace():
    pace, started, turns = Pace(2, 0.3), time.monotonic(), []

    def take():
        turns.append(pace.take_turn(0.45) and time.monotonic() - started)

    threads = [threading.Thread(target=take) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert sum(turn >= 0.3 for turn in turns) >= 2


def test_each_refusal_doubles_the_rest_until_an_answer_comes(monkeypatch):
    now = [1000.0]
    monkeypatch.setattr(pacing, "monotonic", lambda: now[0])
    pace, rests = Pace(1, 0), []
    for answered in (False, False, True, False):
        pace.refused()
        rests.append(pace.wait())
        now[0] += rests[-1]
        if answered:
            pace.answered()
    assert rests == [60, 120, 240, 60]
