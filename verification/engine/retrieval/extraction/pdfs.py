"""Read a PDF.

A PDF holds glyphs at positions, in no promised order. PDFium often returns Arabic and Urdu words
backwards, even some and not others in one line, so their order is taken from where they stand.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator
from itertools import groupby

import pypdfium2

from verification.engine.retrieval.extraction.pdf_columns import placed_lines
from verification.engine.retrieval.extraction.scans import SCRAMBLED, read_scanned_pages
from verification.engine.retrieval.results import Article, PageStatus, Unreadable

_LETTERS = (
    "\u0590-\u05ff\u0610-\u065f\u066e-\u06d3\u06d5-\u06ef\u06fa-\u06ff\ufb1d-\ufdff\ufe70-\ufefc"
)
_RIGHT_TO_LEFT = re.compile(f"[{_LETTERS}]")
_RUN = re.compile(rf"[{_LETTERS}\u200c]+|[^\W{_LETTERS}]+(?:[.,:/٫٬-][^\W{_LETTERS}]+)*|\S")
_SHAPED = re.compile("[\ufb00-\ufdff\ufe70-\ufefc]+")  # ligatures and positional forms
# Letters that end a word and never begin one, and the article, which begins one.
_FORWARDS = re.compile(r"\w[ةىےں]\b|\bال\w\w")
_BACKWARDS = re.compile(r"\b[ةىےں]\w|\w\wلا\b")
_BROKEN = re.compile(r"\b(\w+)[\ufffe\x02]\s*(\w+)")  # PDFium's mark for a hyphen at a line's end
_SENTENCE_ENDS = tuple(".!?:؟۔;")

Words = list[list[str]]  # a line's words, each as its runs of one kind of character


def read_pdf(body: bytes, scans: dict[int, bytes] | None = None) -> Article:
    try:
        with pypdfium2.PdfDocument(body) as document:
            layers = ["\n".join(_unwrapped(_lines(page))) for page in document]
            read = read_scanned_pages(document, layers, scans)
            about = document.get_metadata_dict()
    except pypdfium2.PdfiumError:  # damaged, or locked with a password
        raise Unreadable(PageStatus.UNREADABLE) from None
    # Its own date is when the file was made, which may be years after the text was published.
    text = "\n".join(read.get(at, layer) for at, layer in enumerate(layers))
    title, author = about.get("Title", ""), about.get("Author", "")
    return Article(text, title, author, from_pixels=any(read.values()))


def _lines(page: pypdfium2.PdfPage) -> list[str]:
    glyphs = page.get_textpage()
    text: str = glyphs.get_text_range()
    from_right = _RIGHT_TO_LEFT.search(text)
    if from_right or len(text) != glyphs.count_chars():
        count = glyphs.count_chars()
        codes = (pypdfium2.raw.FPDFText_GetUnicode(glyphs, at) for at in range(count))
        text = "".join(chr(code) if code < 0x110000 else " " for code in codes)
    if not from_right:
        whole = "\n".join(placed_lines(glyphs, text))
        page.close()
        return _plain(whole).splitlines()
    if _is_scrambled(text):
        return [SCRAMBLED]

    def position(at: int) -> float:
        left, _, right, _ = glyphs.get_charbox(at, loose=True)
        return float(left + right)

    rows = [_placed(line, position) for line in re.finditer(r"[^\r\n]+", text)]
    page.close()
    whole = _plain("\n".join(map(_joined, rows)))
    if len(_BACKWARDS.findall(whole)) > len(_FORWARDS.findall(whole)):
        # The program that made it laid the letters out from the left.
        whole = _plain("\n".join(_joined(_turned(row)) for row in rows))
    return whole.splitlines()


def _is_scrambled(text: str) -> bool:
    """Nastaliq sets each letter at its own height, and its dots apart. PDFium then ends a line
    every few letters, and gives them in an order from which the words cannot be got back."""
    lines = [line.strip() for line in text.splitlines() if _RIGHT_TO_LEFT.search(line)]
    scraps = sum(len(line) <= 2 for line in lines)
    return scraps >= 3 and 4 * scraps > len(lines)


def _placed(line: re.Match[str], position: Callable[[int], float]) -> Words:
    """The line's words as they are read on the page."""
    placed = []
    for word in re.compile(r"\S+").finditer(line.string, *line.span()):
        runs = []
        for run in _RUN.finditer(line.string, *word.span()):
            first, last = position(run.start()), position(run.end() - 1)
            backwards = first < last and _RIGHT_TO_LEFT.match(run[0])
            runs.append((first, run[0][::-1] if backwards else run[0]))
        if _RIGHT_TO_LEFT.search(word[0]) or word[0][0] in "%٪":
            runs.sort(key=lambda run: -run[0])
        placed.append((runs[0][0], [text for _, text in runs]))
    words = [runs for _, runs in placed]
    if 2 * sum(map(_is_right_to_left, words)) < len(words):
        return words
    return _latin_forwards([runs for _, runs in sorted(placed, key=lambda word: -word[0])])


def _turned(words: Words) -> Words:
    if not any(map(_is_right_to_left, words)):
        return words
    return _latin_forwards(
        [
            [run[::-1] if _RIGHT_TO_LEFT.match(run) else run for run in reversed(runs)]
            if _is_right_to_left(runs)
            else runs
            for runs in reversed(words)
        ]
    )


def _latin_forwards(words: Words) -> Words:
    """In a line that was put in order from the right, a Latin phrase has its last word first."""
    groups = groupby(words, lambda runs: any(run[0].isascii() and run[0].isalpha() for run in runs))
    return [runs for latin, group in groups for runs in list(group)[:: -1 if latin else 1]]


def _is_right_to_left(runs: list[str]) -> bool:
    return any(map(_RIGHT_TO_LEFT.match, runs))


def _joined(words: Words) -> str:
    return " ".join("".join(runs) for runs in words)


def _plain(text: str) -> str:
    def rejoined(word: re.Match[str]) -> str:
        """The hyphen is the word's own before a capital, or where the page spells it so."""
        first, second = word.groups()
        own = (second[0].isupper() and not first.isupper()) or not (first + second).isalpha()
        return f"{first}-{second}" if own or f"{first}-{second}" in text else first + second

    unbroken = _BROKEN.sub(rejoined, text)
    return _SHAPED.sub(lambda shaped: unicodedata.normalize("NFKC", shaped[0]), unbroken)


def _unwrapped(lines: list[str]) -> Iterator[str]:
    """Join the lines that the margin broke, since a line break would end a sentence."""
    lines = [line.strip() for line in lines if line.strip()]
    widths = sorted(map(len, lines))
    full = max(0.7 * widths[len(widths) * 4 // 5], 30) if lines else 0
    paragraph: list[str] = []
    for line in lines:
        paragraph.append(line)
        if len(line) < full or line.endswith(_SENTENCE_ENDS):
            yield " ".join(paragraph)
            paragraph = []
    yield " ".join(paragraph)
