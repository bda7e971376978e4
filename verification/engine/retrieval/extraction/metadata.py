"""What a page declares about itself, in meta tags and JSON-LD."""

import html
import re
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from selectolax.lexbor import LexborHTMLParser

from verification.engine.retrieval.extraction.structured import as_list, json_ld

_ARTICLE = re.compile("Article|Posting|Report|ClaimReview|PressRelease")
_NAME_PARTS = ("givenName", "familyName")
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
    data: str  # the JSON from which a script builds the page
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
    things = json_ld(tree)
    article = next((t for t in things if _ARTICLE.search(" ".join(_names(t.get("@type"))))), {})
    page = next((t for t in things if "WebPage" in _names(t.get("@type"))), {})
    by_id = {t["@id"]: t for t in things if isinstance(t.get("@id"), str) and _names(t)}
    title = tree.css_first("title")
    data = tree.css_first("script#__NEXT_DATA__")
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
        data=data.text() if data else "",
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


def _names(value: object, by_id: dict[str, Any] | None = None) -> list[str]:
    """A property's strings, whether it holds text, things, references or a list of them."""
    names = []
    for item in as_list(value):
        if isinstance(item, dict):
            thing = (by_id or {}).get(str(item.get("@id")), {}) | item
            parts = [p for key in _NAME_PARTS if isinstance(p := thing.get(key), str)]
            item = thing.get("name") or " ".join(parts)
        if isinstance(item, str) and item.strip():
            names.append(" ".join(html.unescape(item).split()))
    return names
