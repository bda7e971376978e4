import re
from datetime import date

import pytest

from verification.engine.retrieval.addresses import parse_networks
from verification.engine.retrieval.providers import ProviderSettings, build_provider, wikipedia
from verification.engine.retrieval.providers.failures import Cause, in_words
from verification.engine.retrieval.providers.google_factcheck import GoogleFactCheck, PublishedCheck
from verification.engine.retrieval.results import Hit, Purpose, Query, SearchStatus

QUERY = Query("Marlow bridge failed inspection", "en")
LOOPBACK = parse_networks(["127.0.0.1"])
RESULT = {"url": "https://a.example/1", "title": "One", "publishedDate": "2024-05-03T10:00:00"}
SILENT = [["brave", "Zeitüberschreitung"], ["google", "CAPTCHA"]]


def searxng(url, query=QUERY):
    return build_provider("searxng", ProviderSettings(searxng_url=url)).search(query)


def test_searxng_results_need_only_a_url(site):
    odd = [{"url": None}, None, {"url": "https://a.example/2", "content": "a\0b", "title": 4}]
    site.serve("/search", {"results": [RESULT, *odd], "unresponsive_engines": []})
    search = searxng(site.url.replace("//", "//desk:secret@") + "/")
    assert search.status is SearchStatus.OK
    assert search.hits == (
        Hit("https://a.example/1", "One", "", date(2024, 5, 3)),
        Hit("https://a.example/2", "", "a b"),
    )
    assert site.requests[0].fields == {"q": QUERY.text, "format": "json", "language": "en"}
    assert site.requests[0].headers["Authorization"] == "Basic ZGVzazpzZWNyZXQ="


@pytest.mark.parametrize(
    ("reply", "status", "remedy"),
    [
        ({"body": {"results": [], "unresponsive_engines": []}}, "empty", ""),
        ({"body": {"results": [], "unresponsive_engines": SILENT}}, "failed", "brave"),
        ({"body": {"results": [RESULT], "unresponsive_engines": SILENT}}, "degraded", "brave"),
        ({"status": 403}, "misconfigured", "search.formats"),
        ({"status": 429}, "rate_limited", "pass_ip"),
        ({"status": 302, "Location": "/elsewhere"}, "misconfigured", "base URL"),
        ({"status": 500}, "failed", "500"),
        ({"body": "<html>"}, "failed", "JSON"),
        ({"body": {}}, "misconfigured", "base URL"),
    ],
)
def test_searxng_failures_never_look_empty(site, reply, status, remedy):
    site.serve("/search", **reply)
    search = searxng(site.url)
    assert search.status == status
    assert "/elsewhere" not in [request.path for request in site.requests]
    assert remedy in search.detail


@pytest.mark.parametrize(
    ("results", "engines", "status"),
    [
        ([RESULT], [], "ok"),
        ([], ["brave", "google", "qwant"], "empty"),
        ([], ["brave"], "failed"),
        ([], [], "empty"),
    ],
)
def test_one_suspended_engine_fails_a_search_only_if_it_is_alone(site, results, engines, status):
    site.serve("/search", {"results": results, "unresponsive_engines": SILENT[:1]})
    listed = [{"name": n, "enabled": True, "categories": ["general", "web"]} for n in engines]
    listed.append({"name": "currency", "enabled": True, "categories": ["general"]})
    site.serve("/config", {"engines": listed})
    assert searxng(site.url).status == status


@pytest.mark.parametrize("url", ["", "searx.invented.example"])
def test_searxng_without_a_usable_address_is_misconfigured(url):
    assert searxng(url).status is SearchStatus.MISCONFIGURED


def test_a_stored_failure_is_translated_without_its_particulars(site):
    site.serve("/search", status=503)
    detail = searxng(site.url).detail
    assert in_words(detail, {Cause.HTTP_ERROR: "Fallo."}.get) == "Fallo. (HTTP 503)"
    assert in_words("Stored by an earlier version.", str.upper) == "Stored by an earlier version."


def test_words_of_a_claim_are_not_commands(site):
    site.serve("/search", {"results": []})
    searxng(site.url, Query("!!g storm kills <100 :fr !bing people! site:x.org", "en"))
    assert site.requests[0].fields["q"] == "g storm kills 100 fr bing people! site x.org"


@pytest.fixture
def ask_wikipedia(site, monkeypatch):
    monkeypatch.setattr(wikipedia, "_RETRY_SECONDS", 0)
    wikipedia._pace.cache_clear()
    provider = wikipedia.Wikipedia("desk@invented.example", site.url + "/{language}", LOOPBACK)

    def ask(*replies, query=QUERY, **headers):
        waiting = list(replies)
        site.route("/en/w/api.php", lambda request: request.reply(waiting.pop(0), **headers))
        return provider.search(query)

    return ask


NOTHING = {"query": {"search": []}}
BRIDGE = {"query": {"search": [{"title": "Marlow Bridge?", "snippet": "<span>A</span> &amp; B"}]}}


def test_wikipedia_is_asked_again_with_fewer_terms(site, ask_wikipedia):
    query = Query("Viral video shows 40 cables snap on the old bridge at Marlow, Kent", "en")
    search = ask_wikipedia(NOTHING, NOTHING, BRIDGE, query=query)
    assert search.hits == (Hit(f"{site.url}/en/wiki/Marlow_Bridge%3F", "Marlow Bridge?", "A & B"),)
    assert [r.fields["srsearch"] for r in site.requests] == [
        "marlow kent 40 cables snap old bridge",
        "marlow kent cables bridge",
        "marlow kent",
    ]
    agent = site.requests[0].headers["User-Agent"]
    assert re.fullmatch(r"\w+/[\d.]+ \(desk@invented.example\) urllib3/[\d.]+", agent)


@pytest.mark.parametrize(
    ("replies", "status"),
    [
        ([NOTHING, NOTHING], "empty"),
        ([{"error": {"code": "cirrussearch-too-busy-error"}}, BRIDGE], "ok"),
        ([{"error": {"code": "ratelimited"}}] * 2, "rate_limited"),
        ([{"error": {"code": "cirrussearch-query-too-long"}}], "failed"),
    ],
)
def test_wikipedia_errors_arrive_as_200(ask_wikipedia, replies, status):
    assert ask_wikipedia(*replies).status == status


def test_wikipedia_is_left_alone_for_as_long_as_it_asks(site, ask_wikipedia):
    assert ask_wikipedia("", status=429, Retry_After="60").status == "rate_limited"
    assert ask_wikipedia(BRIDGE).status == "rate_limited"
    assert len(site.requests) == 1


@pytest.mark.parametrize(("contact", "answered"), [("", 10), ("desk@invented.example", 12)])
def test_wikipedia_is_asked_no_more_often_than_it_allows(site, ask_wikipedia, contact, answered):
    site.serve("/w/api.php", BRIDGE)
    searches = [wikipedia.Wikipedia(contact, site.url, LOOPBACK).search(QUERY) for _ in range(12)]
    assert [s.status for s in searches] == ["ok"] * answered + ["rate_limited"] * (12 - answered)
    assert len(site.requests) == answered


def test_wikipedia_takes_one_query_a_language():
    keywords, arabic = Query("bridge", "en", Purpose.KEYWORDS), Query("جسر", "ar")
    assert wikipedia.Wikipedia().choose([QUERY, keywords, arabic]) == [keywords, arabic]


def google(site, **reply):
    return GoogleFactCheck("k3y", address=site.serve("/g", **reply), allowed=LOOPBACK).look_up(
        "a b"
    )


def test_google_fields_are_optional_and_the_key_stays_out_of_the_url(site):
    review = {"url": "https://a.example/1", "textualRating": "Falso", "publisher": {"site": "a"}}
    claims = [{"text": "A claim", "claimReview": [review, {"url": "javascript:x"}]}, {}, None]
    lookup = google(site, body={"claims": claims})
    assert lookup.checks == (PublishedCheck("A claim", "https://a.example/1", "Falso", "a"),)
    assert site.requests[0].headers["X-Goog-Api-Key"] == "k3y"
    assert "k3y" not in site.requests[0].path


@pytest.mark.parametrize(
    ("code", "status"), [(200, "empty"), (400, "misconfigured"), (429, "rate_limited")]
)
def test_google_statuses(site, code, status):
    assert google(site, body={}, status=code).status == status
