"""The write-up's Markdown: from plain text, and to safe HTML.

It is CommonMark with tables, less raw HTML, images and code. A line break is kept as one.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from urllib.parse import quote

import nh3
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from verification.checks.templatetags.checks import lang

_MARKER = re.compile(r"\[@([a-z]{1,2})\]")
# What any common renderer could take for markup.
_MARKUP = re.compile(r"[\\*\[\]|`~]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])|\$(?!\d)|(?<= )#(?=#*$)")
_BLOCK_START = re.compile(r"^([^\S\n]*(?:\d+(?=[.)](?!\S))|(?=[-+=#>])))", re.MULTILINE)
BLOCKS = {"p", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "blockquote", "table"}
_TAGS = BLOCKS | {"a", "br", "em", "hr", "li", "strong", "sup", "tbody", "td", "th", "thead", "tr"}
_ADDRESS = re.compile(r"https?://|mailto:|#source-\d+$", re.IGNORECASE)
LEFT_TO_RIGHT = re.compile("[A-Za-zΆ-ώ]")
_DEEPEST = 10  # emphasis within emphasis; what reads the HTML back recurses for each


def _citation(state: StateInline, silent: bool) -> bool:
    """Only a key that the check has is a marker, so "[@nasa]" stays as it is."""
    found = _MARKER.match(state.src, state.pos, state.posMax)
    if not (found and found[1] in state.env["keys"]):
        return False
    if not silent:
        state.push("citation", "", 0).info = found[1]
    state.pos = found.end()
    return True


_parser = MarkdownIt("commonmark", {"html": False, "breaks": True, "xhtmlOut": False})
_parser.enable("table").disable(["backticks", "code", "fence", "image", "reference"])
_parser.inline.ruler.before("link", "citation", _citation)


def as_markdown(plain: str) -> str:
    """Markdown that reads just as this plain text does."""
    escaped = _MARKUP.sub(r"\\\g<0>", plain).replace("<", "&lt;")  # older renderers have no "\<"
    return _BLOCK_START.sub(r"\1\\", escaped)


def paragraphs(text: str, keys: Collection[str]) -> Iterator[tuple[str, list[str]]]:
    """The words of each paragraph, heading or cell without their markup, and the keys it cites."""
    for token in _parser.parse(text, {"keys": keys}):
        if token.children:
            yield _words(token), [each.info for each in token.children if each.type == "citation"]


def to_html(text: str, numbers: Mapping[str, int | None], direction: str = "") -> SafeString:
    """A key with no number leaves no trace. A block that runs in `direction` does not say so."""
    tokens = _parser.parse(text, {"keys": numbers})
    next_words = ""
    for token in reversed(tokens):
        if token.tag == "h1":  # that is the headline
            token.tag = "h2"
        if token.children:
            next_words = _words(token)
            last = ""
            for child in token.children:
                child.hidden = child.level > _DEEPEST and child.tag in ("em", "strong")
                if child.type == "citation":
                    reference = _reference(numbers[child.info])
                    child.type, child.content = "html_inline", reference * (reference != last)
                    last = reference
                else:
                    last = ""
        elif token.nesting == 1 and token.tag in BLOCKS:
            token.attrs.update(direction_of(next_words, direction))
    return mark_safe(
        nh3.clean(
            _parser.renderer.render(tokens, _parser.options, {}),
            tags=_TAGS,
            attributes={"*": {"dir", "lang"}, "a": {"href"}, "ol": {"start"}},
            attribute_filter=lambda _tag, name, value: (
                None if name == "href" and not _ADDRESS.match(value) else value
            ),
            link_rel=None,
        )
    )


def direction_of(words: str, around: str) -> dict[str, str]:
    """The attributes that some words need, to read rightly in a text that runs `around`."""
    if language := lang(words):
        return {} if around == "rtl" else {"dir": "rtl", "lang": language}
    return {"dir": "ltr"} if around != "ltr" and LEFT_TO_RIGHT.search(words) else {}


def _words(inline: Token) -> str:
    return "".join(
        "\n" if child.type.endswith("break") else child.content for child in inline.children or ()
    )


def _reference(number: int | None) -> str:
    return f'<sup><a href="#source-{number}">[{number}]</a></sup>' if number else ""


def link(text: str, address: str) -> str:
    return f"[{text}]({quote(address, safe='%/:?=&#+,;@!~')})"
