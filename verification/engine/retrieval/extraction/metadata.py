"""What a page declares about itself, in meta tags and JSON-LD."""

import html
import json
import re
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from selectolax.lexbor import LexborHTMLParser

_ARTICLE = re.compile("Article|Posting|Report|ClaimReview|PressRelease")
_DATE_TAGS = (  # noqa: SIM905
    "article:published_time og:article:published_time og:published_time datepublished "
    "parsely-pub-date sailthru.date pubdate publishdate publish-date publish_date "
    "publication_date citation_publication_date dc.date.issued dcterms.issued dcterms.created "
    "dc.date.created dc.date dcterms.date date uploaddate"
).split()
_AUTHOR_TAGS = "author article:author parsely-author sailthru.author dc.creator byl".split()  # noqa: SIM905
_LABEL_TAGS = "article:section section parsely-section og:type article:content_tier".split()  # noqa: SIM905


@dataclass(frozen=True)
class Metadata:
    """Where there are several, the most reliable comes first."""

    title: str
    window_title: str
    description: str
    body: str  # JSON-LD's copy of the story
    canonical: str
    base: str
    language: str
    dates: list[str]
    authors: list[list[str]]
    publishers: list[str]
    labels: list[str]
    is_article: bool
    is_paid: bool


def read_metadata(tree: LexborHTMLParser) -> Metadata:
    tags: dict[str, list[str]] = defaultdict(list)
    for node in tree.css("meta[content], [itemprop=datePublished]"):
        get = node.attributes.get
        key = get("property") or get("name") or get("itemprop") or ""
        if value := " ".join((get("content") or get("datetime") or "").split()):
            tags[key.lower()].append(value)
    things = _things(tree)
    article = next((t for t in things if _ARTICLE.search(" ".join(_names(t.get("@type"))))), {})
    page = next((t for t in things if "WebPage" in _names(t.get("@type"))), {})
    by_id = {t["@id"]: t for t in things if isinstance(t.get("@id"), str) and "name" in t}
    title = tree.css_first("title")
    window_title = " ".join(title.text().split()) if title else ""

    def declared(*keys: str) -> list[str]:
        return [value for key in keys for value in tags[key]]

    def linked(key: str) -> list[str]:
        return _names(article.get(key), by_id)

    def attribute(selector: str, name: str) -> str:
        node = tree.css_first(selector)
        return ((node and node.attributes.get(name)) or "").strip()

    return Metadata(
        title=[*declared("og:title"), *linked("headline"), window_title][0],
        window_title=window_title,
        description=[*declared("og:description", "description"), ""][0],
        body=body if isinstance(body := article.get("articleBody"), str) else "",
        canonical=attribute("link[rel=canonical]", "href") or [*declared("og:url"), ""][0],
        base=attribute("base[href]", "href"),
        language=attribute("html", "lang").lower(),
        dates=linked("datePublished") + declared(*_DATE_TAGS) + _names(page.get("datePublished")),
        authors=[linked("author"), *(tags[key] for key in _AUTHOR_TAGS)],
        publishers=linked("publisher") + declared("og:site_name", "publisher", "application-name"),
        labels=linked("@type") + linked("articleSection") + declared(*_LABEL_TAGS),
        is_article=bool(article or tags["article:published_time"]),
        is_paid=str(article.get("isAccessibleForFree")).lower() == "false"
        or "locked" in tags["article:content_tier"],
    )


def _things(tree: LexborHTMLParser) -> list[dict[str, Any]]:
    """The top-level objects of the page's JSON-LD. A broken block is passed over."""
    found: list[Any] = []
    for script in tree.css('script[type="application/ld+json"]')[:20]:
        try:
            found += _listed(json.loads(script.text(), strict=False))
        except (ValueError, RecursionError):
            continue
    graphs = [inner for t in found if isinstance(t, dict) for inner in _listed(t.get("@graph"))]
    return [thing for thing in found + graphs if isinstance(thing, dict)]


def _listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _names(value: object, by_id: dict[str, Any] | None = None) -> list[str]:
    """A property's strings, whether it holds text, things, references or a list of them."""
    names = []
    for item in _listed(value):
        if isinstance(item, dict):
            item = item.get("name") or (by_id or {}).get(str(item.get("@id")), {}).get("name")
        if isinstance(item, str) and item.strip():
            names.append(" ".join(html.unescape(item).split()))
    return names
