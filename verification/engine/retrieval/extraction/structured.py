"""What a page says about itself in schema.org's terms, as JSON-LD or as microdata."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from selectolax.lexbor import LexborHTMLParser, LexborNode

Thing = dict[str, Any]

_MOST_BLOCKS = 50
_DEEPEST_ITEM = 8
_OPENING = re.compile(r"\{|(?<!CDATA)\[(?=\s*\{)")
_VALUE_ATTRIBUTES = ("content", "datetime")


def json_ld(tree: LexborHTMLParser) -> list[Thing]:
    """The top-level objects of the page's JSON-LD. A broken block is passed over."""
    found: list[Any] = []
    for script in tree.css('script[type^="application/ld+json" i]')[:_MOST_BLOCKS]:
        # Publishing systems put comment marks and CDATA around the JSON, and a semicolon after it.
        if opening := _OPENING.search(text := script.text()):
            with suppress(ValueError, RecursionError):
                value, _ = json.JSONDecoder(strict=False).raw_decode(text, opening.start())
                found += as_list(value)
    graphs = [inner for t in found if isinstance(t, dict) for inner in as_list(t.get("@graph"))]
    return [thing for thing in found + graphs if isinstance(thing, dict)]


def microdata(tree: LexborHTMLParser, kind: str) -> list[Thing]:
    """The items of one schema.org type, in the shape that JSON-LD would give them."""
    items = tree.css(f'[itemtype*="schema.org/{kind}"]')[:_MOST_BLOCKS]
    return [{**_item(node, _DEEPEST_ITEM), "@type": kind} for node in items]


def as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _item(scope: LexborNode, depth: int) -> Thing:
    item: Thing = {}
    for node in _properties(scope):
        attributes = node.attributes
        for name in (attributes["itemprop"] or "").split():
            nested = depth and "itemscope" in attributes
            item.setdefault(name, _item(node, depth - 1) if nested else _value(node, name))
    return item


def _properties(scope: LexborNode) -> Iterator[LexborNode]:
    """In page order, without those of the items inside it."""
    below = list(scope.iter())[::-1]
    while below:
        node = below.pop()
        if "itemprop" in node.attributes:
            yield node
        if "itemscope" not in node.attributes:
            below += list(node.iter())[::-1]


def _value(node: LexborNode, name: str) -> str:
    keys = (*_VALUE_ATTRIBUTES, "href") if name == "url" else _VALUE_ATTRIBUTES
    return next(filter(None, map(node.attributes.get, keys)), "") or " ".join(node.text().split())
