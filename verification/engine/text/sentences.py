"""Sentences, as spans of the text that holds them."""

import re
from collections.abc import Iterator

import sentencex

from verification.engine.languages import in_any_language

LONGEST_SENTENCE = 600  # characters; much Arabic news runs on for a whole paragraph
# sentencex takes quadratic time on one long line of unclosed quotation marks and brackets.
_LONGEST_PARAGRAPH = 6000

_LINE = re.compile(r"[^\n\r\u2028\u2029]+")
_SURROGATE = re.compile("[\ud800-\udfff]")
# Abbreviations that sentencex takes for the end of a sentence.
_TITLES, _SHORT_FORMS = (
    "|".join(map(re.escape, in_any_language("sentence", key))) for key in ("titles", "short_forms")
)
_TITLE = re.compile(rf'(?:^|[\s(«"])(?:{_TITLES})\.$')
_SHORT_FORM = re.compile(rf"\b(?:{_SHORT_FORMS})\.$")
# As in "U.S News", or where "?" stands for a letter that a page's encoding lacked.
_INSIDE_WORD = re.compile(r"(?<=\b[^\W\d][.?])[^\W\d]")
_PAUSES = (". ", "۔", "! ", "? ", "؟", "; ", "؛", "،", ", ", " ")


def split_sentences(text: str, language: str) -> list[tuple[int, int]]:
    """Each sentence's start and end, without the space around it. A newline always ends one."""
    spans: list[tuple[int, int]] = []
    for line in _LINE.finditer(_SURROGATE.sub("\ufffd", text)):
        for first, last in _pieces(text, *line.span(), _LONGEST_PARAGRAPH):
            start = first
            for end in _ends(line.string[first:last], language):
                spans.extend(_pieces(text, start, first + end, LONGEST_SENTENCE))
                start = first + end
    return spans


def _ends(line: str, language: str) -> Iterator[int]:
    for boundary in sentencex.get_sentence_boundaries(language, line)[:-1]:
        end = boundary["end_index"]
        tail = boundary["text"].rstrip()[-8:]
        runs_on = _SHORT_FORM.search(tail) and not line[end : end + 1].isupper()
        if not (runs_on or _TITLE.search(tail) or _INSIDE_WORD.match(line, end)):
            yield end
    yield len(line)


def _pieces(text: str, start: int, end: int, longest: int) -> Iterator[tuple[int, int]]:
    """The span trimmed, and cut at its strongest pauses if it is too long."""
    while start < end:
        stop = end if end - start <= longest else _pause(text, start, longest)
        piece = text[start:stop]
        if trimmed := piece.strip():
            first = stop - len(piece.lstrip())
            yield first, first + len(trimmed)
        start = stop


def _pause(text: str, start: int, longest: int) -> int:
    limit = start + longest
    for pause in _PAUSES:
        if (found := text.rfind(pause, start + longest // 4, limit)) >= 0:
            return found + len(pause)
    return limit
