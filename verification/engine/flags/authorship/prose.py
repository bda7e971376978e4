"""A writer's own words: a text without its quotations and the boilerplate of its page."""

import re
from collections import Counter
from collections.abc import Sequence

from verification.engine.languages import in_any_language
from verification.engine.text.normalise import clean
from verification.engine.text.word_runs import word_runs

MOST_KNOWN = 10
MOST_CHARACTERS = 30_000  # of each text

# A publishing system chooses these forms, and not the writer.
_TYPOGRAPHY = str.maketrans(dict.fromkeys("‘’`´", "'") | dict.fromkeys("–—", "-"))
_QUOTE_MARKS = re.compile("[“”„«»]")
# A quotation that runs on into the next paragraph is not closed in this one.
_QUOTATION = re.compile(
    r'“[^“”\n]{0,1500}”|«[^«»]{0,1500}»|(?<![^\s(\[:])["“][^"“”\n]*(?:"|$)', re.M
)
_QUOTED_TERM = 25  # characters; something shorter is a title or a scare quote, and is style
_MOSTLY_QUOTED = 0.3  # if less than this share is left, the marks were misread or it is dialogue
_ADDRESS = re.compile(r"(?:https?://|www\.)\S+|(?<!\S)[\w.+-]+@\S+")
_BOILERPLATE = re.compile(rf"\W*(?:{'|'.join(in_any_language('byline', 'boilerplate'))})", re.I)
_SHORT_LINE = 200  # characters; a longer one is prose, however it starts
_COPY = 0.5  # of a text's runs of words


def own_words(known: Sequence[str], questioned: str) -> tuple[list[str], str]:
    """The texts stripped. A copy of another text is not a further sample, and is left out."""
    texts = [clean(questioned[:MOST_CHARACTERS])]
    seen = set(word_runs(texts[0].split()))
    for text in known:
        if len(texts) > MOST_KNOWN:
            break
        cleaned = clean(text[:MOST_CHARACTERS])
        phrases = set(word_runs(cleaned.split()))
        if len(phrases & seen) < _COPY * len(phrases):
            texts.append(cleaned)
            seen |= phrases
    # A line that two pieces share is a biography, a disclaimer or a call to subscribe.
    spread = Counter(line for text in texts for line in set(text.splitlines()))
    first, *others = (
        _unquoted("\n".join(line for line in text.splitlines() if _is_prose(line, spread[line])))
        for text in texts
    )
    return others, first


def _is_prose(line: str, texts_with_it: int) -> bool:
    return texts_with_it == 1 and not (len(line) < _SHORT_LINE and _BOILERPLATE.match(line))


def _unquoted(text: str) -> str:
    text = _ADDRESS.sub("", text).translate(_TYPOGRAPHY)
    rest = _QUOTATION.sub(lambda quote: quote[0] if len(quote[0]) < _QUOTED_TERM else '""', text)
    return _QUOTE_MARKS.sub('"', rest if len(rest) > _MOSTLY_QUOTED * len(text) else text)
