"""The write-up's HTML as Markdown again."""

from typing import Any

from markdownify import ATX, MarkdownConverter

from verification.checks.templatetags.checks import lang
from verification.review.markup import BLOCKS, LEFT_TO_RIGHT, as_markdown, link


class _Writer(MarkdownConverter):
    def escape(self, text: str, parent_tags: set[str]) -> str:
        return as_markdown(text)

    def process_text(self, el: Any, parent_tags: set[str]) -> str:
        text = str(super().process_text(el, parent_tags))  # type: ignore[misc]
        makes_image = text.endswith("!") and getattr(el.next_sibling, "name", "") == "a"
        return f"{text[:-1]}\\!" if makes_image else text

    def convert_a(self, el: Any, text: str, parent_tags: set[str]) -> str:
        address = el.get("href", "#")
        return text if address.startswith("#") else link(text, address)  # Markdown has no anchors

    def convert_p(self, el: Any, text: str, parent_tags: set[str]) -> str:
        return str(super().convert_p(el, _upright(el, text), parent_tags))  # type: ignore[misc]

    def convert_li(self, el: Any, text: str, parent_tags: set[str]) -> str:
        return str(super().convert_li(el, _upright(el, text), parent_tags))  # type: ignore[misc]

    def convert_hN(self, n: int, el: Any, text: str, parent_tags: set[str]) -> str:  # noqa: N802
        return str(super().convert_hN(n, el, _upright(el, text), parent_tags))  # type: ignore[misc]


def _upright(block: Any, text: str) -> str:
    """A renderer would turn round a right-to-left line that opens with a Latin name."""
    words = block.get_text()
    if not (LEFT_TO_RIGHT.match(words) and lang(words)) or block.find(BLOCKS):
        return text
    return f"\N{RIGHT-TO-LEFT ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}"


def from_html(html: str) -> str:
    """Markdown in which every word of the HTML is escaped, so any renderer may be given it."""
    return _Writer(heading_style=ATX, bullets="-").convert(html)
