"""The text that a page's scripts would put before a reader, found without running them."""

import json
import re
from contextlib import suppress
from typing import Any

from selectolax.lexbor import LexborHTMLParser

from verification.engine.text.words import words

# React sends a slow part of a page after the rest, hidden, and a script moves it to its place.
_STREAMED = "div[hidden][id^='S:']"
_PLACES = "template[id^='B:'], template[id^='P:']"
_MOST_PARTS = 200
_BODY_KEY = re.compile("body|content|text|html", re.I)


def place_streamed_parts(tree: LexborHTMLParser) -> None:
    # A part may hold the place of a later one, so the last is moved first.
    places = {(node.id or "")[2:]: node for node in tree.css(_PLACES)}
    for part in reversed(tree.css(_STREAMED)[:_MOST_PARTS]):
        if not (place := places.pop((part.id or "")[2:], None)):
            continue
        waiting = place.next if (place.id or "").startswith("B:") else None
        while waiting and not waiting.is_comment_node:  # "Loading…", up to React's closing mark
            shown, waiting = waiting, waiting.next
            shown.decompose(recursive=False)
        for node in part.iter(include_text=True):
            place.insert_before(node)


def story_in_data(data: str, title: str) -> str:
    """The longest body, in a page's JSON, that stands beside the page's own title."""
    titled = set(words(title))
    bodies = [""]

    def look_at(fields: dict[str, Any]) -> dict[str, Any]:
        name = fields.get("title") or fields.get("headline")
        if isinstance(name, str) and len(own := set(words(name[:300]))) > 2 and own <= titled:
            bodies.extend(
                v for key, v in fields.items() if isinstance(v, str) and _BODY_KEY.search(key)
            )
        return fields

    with suppress(ValueError, RecursionError):
        json.loads(data, object_hook=look_at)
    return max(bodies, key=len)
