"""Whatever is typed into a write-up stays text or harmless markup, in HTML and in Markdown."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from lxml import html
from markdown_it import MarkdownIt

from verification.review.exports.html_to_markdown import from_html
from verification.review.markup import as_markdown, to_html

PIECES = [
    *"*_[]()<>#`!&|~\\-+=.$ \n",
    *("a", "12", "جسر", "[@a]", "\n\n", "&lt;", "<script>", "<img src=x onerror=y>"),
    *("[x](javascript:y)", "[x](https://x.example/a_(b))", "<data:text/html,x>", "[x](//x)"),
]
HARMLESS = {"div", "p", "br", "hr", "a", "em", "strong", "sup", "ul", "ol", "li", "blockquote"}
HARMLESS |= {"h2", "h3", "h4", "h5", "h6", "table", "thead", "tbody", "tr", "th", "td"}
typed = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)
lenient = MarkdownIt("commonmark").enable(["table", "strikethrough"])  # it lets raw HTML through


def tree(page):
    return html.fromstring(f"<div>{page}</div>")


def words(page):
    return tree(page).text_content().split()


@given(typed)
@example("![a picture](https://x.example/pixel.png)")
def test_nothing_that_runs_or_loads_comes_out(text):
    page = to_html(text, {"a": 1})
    for element in (*tree(page).iter(), *tree(lenient.render(from_html(page))).iter()):
        assert element.tag in HARMLESS
        assert {*element.attrib} <= {"href", "dir", "lang", "start"}
        assert element.get("href", "#source-").startswith(("https://", "#source-"))


@given(typed)
def test_plain_text_reads_as_it_was_written(text):
    page = to_html(as_markdown(text), {"a": 1})
    assert words(page) == text.split()
    assert {element.tag for element in tree(page).iter()} <= {"div", "p", "br"}
    again = lenient.render(from_html(page)).replace("\u2067", "").replace("\u2069", "")
    assert words(again) == text.split()


@pytest.mark.parametrize("text", ["*a " * 3000 + "b" + " c*" * 3000, "> " * 3000, "[" * 5000])
def test_deep_nesting_is_no_error(text):
    assert "<" not in from_html(to_html(text, {}))


def test_ordinary_prose_gains_no_backslashes():
    prose = "Rents rose by 4% in 2026. A flat costs $900 (or more) - ask R&D, or @the_mayor!"
    assert from_html(to_html(prose, {})) == prose


def test_arabic_that_opens_with_a_latin_name_keeps_its_direction():
    line = "BBC نفت أن الجسر مغلق"
    page = to_html(f"# {line}\n\n- {line}\n\n{line}", {}, "ltr")
    assert [block.get("dir") for block in tree(page)] == ["rtl"] * 3
    assert from_html(page).count(f"\u2067{line}\u2069") == 3
