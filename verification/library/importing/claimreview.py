"""ClaimReview, in JSON-LD wherever it is nested or in microdata, as flat rows."""

import html
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from selectolax.lexbor import LexborHTMLParser

from verification.engine.files.rows import as_text
from verification.engine.retrieval.extraction.structured import json_ld, microdata

WRAPPERS = ("dataFeedElement", "@graph")  # the Data Commons feed, and a page's several things
_ENTITY = re.compile(r"&#?\w+;")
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


def reviews_in_page(source: str) -> list[dict[str, Any]]:
    """Each review once, since a page may give it in both forms. JSON-LD's is the fuller."""
    tree = LexborHTMLParser(source)
    reviews: dict[str, dict[str, Any]] = {}
    with suppress(RecursionError):
        for review in reviews_in([*json_ld(tree), *microdata(tree, "ClaimReview")]):
            reviews.setdefault(review["claim"], review)
    return list(reviews.values())


def _claim(review: dict[str, Any]) -> str:
    # The table reader folds the case of keys that are also column names.
    reviewed = review.get("claimReviewed") or review.get("claim_reviewed")
    stated = _at(reviewed, "text") or _at(reviewed)
    if stated or "ClaimReview" not in str(review.get("@type")):
        return stated
    return _at(review, "itemReviewed", "text")


def _flatten(review: dict[str, Any]) -> dict[str, Any]:
    return {
        "claim": _claim(review),
        "url": _at(review, "url"),
        "title": _at(review, "headline") or _at(review, "name"),
        "rating": _rating(review),
        "summary": _at(review, "reviewRating", "ratingExplanation") or _at(review, "description"),
        "publisher": _at(review, "publisher") or _at(review, "author"),
        "claimant": _at(review, "itemReviewed", "author") or _at(review, "claimReviewed", "author"),
        "date": _at(review, "datePublished") or _at(review, "date_published"),
        "language": _at(review, "inLanguage"),
    }


def _rating(review: dict[str, Any]) -> str:
    """In words if it has any. A bare number means nothing without the top of its scale."""
    value, best = (_at(review, "reviewRating", key) for key in ("ratingValue", "bestRating"))
    score = f"{value}/{best}" if value and best and value != "-1" else ""
    named = _at(review, "reviewRating", "alternateName") or _at(review, "reviewRating")
    return named or (value if any(map(str.isalpha, value)) else score)


def _at(node: object, *path: str) -> str:
    """Any member may be null, a list, or an object with a name in place of a string."""
    if isinstance(node, list):
        return next(filter(None, (_at(member, *path) for member in node)), "")
    if not isinstance(node, dict):
        # Templates escape text for HTML inside JSON too. "&copy=1" in an address is no entity.
        return "" if path else as_text(_ENTITY.sub(lambda e: html.unescape(e[0]), as_text(node)))
    if path:
        return _at(node.get(path[0]), *path[1:])
    return _at(node.get("name")) or _at(node.get("@value"))
