"""Which elements a reader can never see. One that a click opens is not among them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from selectolax.lexbor import LexborHTMLParser

Attributes = Mapping[str, str | None]

_HIDING_CLASSES = frozenset(
    "hidden hide d-none sr-only visually-hidden visuallyhidden screen-reader-text invisible "  # noqa: SIM905
    "is-hidden u-hidden offscreen element-invisible".split()
)
_SHOWN_WHEN_WIDE = re.compile(r"\b(sm|md|lg|xl)[:-](block|flex|grid|inline)")
_HIDING_STYLE = re.compile(
    r"display\s*:\s*none|visibility\s*:\s*hidden|(?:left|top|text-indent)\s*:\s*-\d{4}"
    r"|(?:opacity|font-size)\s*:\s*0(?:px|pt|r?em)?\s*(?:[;!}]|$)"
    r"|(?<![\w-])color\s*:\s*(?:transparent|(#\w+|white)\s*;\s*background(?:-color)?\s*:\s*\1\b)",
    re.I,
)
_HIDING_RULE = re.compile(r"display: ?none|visibility: ?hidden|left: ?-\d{4}")
_SIMPLE_SELECTOR = re.compile(r"[a-z]*([.#][\w-]+)")
_LARGEST_STYLESHEET = 20_000  # larger ones are frameworks, whose rules scripts switch on and off
_POINTERS = ("aria-controls", "data-target", "data-bs-target", "href")
_CONTROLS = "[aria-controls], [aria-expanded], [data-toggle], [data-bs-toggle], [role=tab]"
_PANEL = re.compile("accordion|collaps|tab-?pane|expandable", re.I)


@dataclass(frozen=True)
class Visibility:
    hidden: frozenset[str]  # the selectors that the page's own stylesheets hide
    opened: frozenset[str]  # the ids that its buttons and tabs open

    def hides(self, attributes: Attributes) -> bool:
        get = attributes.get
        classes, name, style = get("class") or "", get("id") or "", get("style")
        hidden = (
            "hidden" in attributes
            or get("aria-hidden") == "true"
            or (style and _HIDING_STYLE.search(style[:1000]))
            or _has_hiding_class(classes[:300])
            or (self.hidden and f"#{name}" in self.hidden)
            or (self.hidden and any(f".{c}" in self.hidden for c in classes.split()))
        )
        return bool(hidden) and not (
            name in self.opened
            or get("hidden") == "until-found"
            or get("role") == "tabpanel"
            or _PANEL.search(classes)
        )


def read_visibility(tree: LexborHTMLParser) -> Visibility:
    sheets = tree.css("style:not([media=print]):not(noscript *)")
    hidden = _hidden_selectors(sheet.text() for sheet in sheets)
    return Visibility(hidden, frozenset(filter(None, _opened(tree))))


def _opened(tree: LexborHTMLParser) -> Iterator[str]:
    for control in tree.css(_CONTROLS):
        for pointer in filter(None, map(control.attributes.get, _POINTERS)):
            yield from (name.removeprefix("#") for name in pointer.split())


@lru_cache(maxsize=8192)
def _has_hiding_class(classes: str) -> bool:
    return not _HIDING_CLASSES.isdisjoint(classes.split()) and not _SHOWN_WHEN_WIDE.search(classes)


def _hidden_selectors(stylesheets: Iterable[str]) -> frozenset[str]:
    """The classes and ids that a page's small stylesheets hide on every screen."""
    found: set[str] = set()
    for sheet in stylesheets:
        if len(sheet) > _LARGEST_STYLESHEET or not _HIDING_RULE.search(sheet):
            continue
        depth = 0
        for rule in re.sub(r"(?s)/\*.*?\*/", "", sheet).split("}"):
            selectors, _, declarations = rule.rpartition("{")
            depth += rule.count("{")
            if depth == 1 and _HIDING_RULE.search(declarations):  # deeper is inside `@media`
                matches = (_SIMPLE_SELECTOR.fullmatch(s.strip()) for s in selectors.split(","))
                found.update(match[1] for match in matches if match)
            depth = max(depth - 1, 0)
    return frozenset(found)
