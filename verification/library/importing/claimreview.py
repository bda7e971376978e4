"""ClaimReview JSON-LD, wherever it is nested, as flat rows."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import lxml.etree
import lxml.html

from verification.engine.files.rows import as_text

WRAPPERS = ("dataFeedElement", "@graph")  # the Data Commons feed, and a page's several things
_NESTS = (*WRAPPERS, "item", "mainEntity", "review", "hasPart")


def is_json_ld(fields: dict[str, Any]) -> bool:
    is_nest = isinstance(fields.get("item"), list)  # as the feed's elements are
    return is_nest or any(key in fields for key in ("@type", "@context", "reviewRating", *WRAPPERS))


def reviews_in(node: object) -> Iterator[dict[str, Any]]:
    if isinstance(node, list):
        for member in node:
            yield from reviews_in(member)
    elif isinstance(node, dict):
        if _claim(node) or "ClaimReview" in str(node.get("@type")):
            yield _flatten(node)
        else:
            yield from reviews_in([node[key] for key in _NESTS if key in node])


def reviews_in_page(html: str) -> Iterator[dict[str, Any]]:
    with suppress(lxml.etree.LxmlError):
        page = lxml.html.fromstring(html.encode(), parser=lxml.html.HTMLParser(encoding="utf-8"))
        for script in page.iterfind(".//script[@type='application/ld+json']"):
            with suppress(ValueError, RecursionError):
                yield from reviews_in(json.loads(script.text or "", strict=False))


def _claim(review: dict[str, Any]) -> str:
    # The table reader folds the case of keys that are also column names.
    return _at(review, "claimReviewed") or _at(review, "claim_reviewed")


def _flatten(review: dict[str, Any]) -> dict[str, Any]:
    return {
        "claim": _claim(review),
        "url": _at(review, "url"),
        "title": _at(review, "headline") or _at(review, "name"),
        "rating": _at(review, "reviewRating", "alternateName") or _score(review),
        "summary": _at(review, "reviewRating", "ratingExplanation") or _at(review, "description"),
        "publisher": _at(review, "publisher") or _at(review, "author"),
        "claimant": _at(review, "itemReviewed", "author"),
        "date": _at(review, "datePublished") or _at(review, "date_published"),
        "language": _at(review, "inLanguage"),
    }


def _score(review: dict[str, Any]) -> str:
    """A bare number means nothing without the top of its scale."""
    value, best = (_at(review, "reviewRating", key) for key in ("ratingValue", "bestRating"))
    return f"{value}/{best}" if value and best and value != "-1" else ""


def _at(node: object, *path: str) -> str:
    """Any member may be null, a list, or an object with a name in place of a string."""
    if isinstance(node, list):
        return next(filter(None, (_at(member, *path) for member in node)), "")
    if not isinstance(node, dict):
        return "" if path else as_text(node)
    if path:
        return _at(node.get(path[0]), *path[1:])
    return _at(node.get("name")) or _at(node.get("@value"))
