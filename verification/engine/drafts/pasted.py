"""A pasted text as an article: prose with its links, subtitles, or a video site's transcript."""

import re
from dataclasses import replace
from itertools import islice

from verification.engine.drafts.lines import is_ended
from verification.engine.drafts.turns import CLOCK, seconds_of
from verification.engine.retrieval.results import Article, Link

_LONGEST_HEADLINE = 200
_MOST_LINKS = 1000
_CUE = re.compile(rf"^{CLOCK}[.,]\d+ +--> ", re.M)
_TIME_ALONE = re.compile(rf"^[ \t]*({CLOCK})[ \t]*\r?\n", re.M)
_URL = r"https?://(?:[^\s()<>\[\]]|\([^\s()<>]{0,200}\)){1,2000}"
_LINK = re.compile(
    rf"\[(?P<words>[^\[\]\n]{{1,600}})\]\((?P<url>{_URL})(?: \"[^\"\n]{{0,200}}\")?\)"
    rf"|(?P<bare>{_URL}(?<![.,;:!?،۔\"'”»]))"
)
_MARKS = re.compile(r"^#{1,6} +|\*\*(?=\S)|(?<=\S)\*\*", re.M)  # Markdown's headings and bold
_WRAPPED = re.compile(r"(?<=[^\n]{45}[\w,]) ?\r?\n(?!https?:)(?=[a-zα-ωά-ώ])")  # as from a PDF
_OPENS_TURN = re.compile(r">>|[^:.!?]{2,40}: ")
_LONGEST_UNPUNCTUATED = 120  # characters: automatic captions have no sentences


def has_times(text: str) -> bool:
    return bool(_CUE.search(text[:500])) or len(_TIME_ALONE.findall(text)) > 1


def pasted_article(text: str) -> Article:
    from verification.engine.retrieval.extraction import in_plain_lines
    from verification.engine.retrieval.extraction.office_files import read_subtitles

    if has_times(text):
        return in_plain_lines(read_subtitles(text) if _CUE.search(text[:500]) else _captions(text))
    article = in_plain_lines(_with_links(_WRAPPED.sub(" ", _MARKS.sub("", text))))
    first, _, rest = article.text.partition("\n")
    return replace(article, title=first if rest and len(first) < _LONGEST_HEADLINE else "")


def _with_links(source: str) -> Article:
    """A Markdown link leaves its words, and a bare address stays."""
    text, links, done = "", [], 0
    for link in islice(_LINK.finditer(source), _MOST_LINKS):
        text += source[done : link.start()]
        words, done = link["words"] or link["bare"], link.end()
        links.append(Link(link["url"] or words, spans=((len(text), len(text) + len(words)),)))
        text += words
    return Article(text + source[done:], links=tuple(links))


def _captions(source: str) -> Article:
    """Each time stands on a line of its own, and may cut a sentence in two."""
    text, *pieces = _TIME_ALONE.split(source)
    times = []
    for clock, words in zip(pieces[::2], pieces[1::2], strict=True):
        line = text[text.rfind("\n") + 1 :]
        is_full = len(line) > _LONGEST_UNPUNCTUATED and not re.search("[.,،۔]", line)
        text += "\n" if is_ended(line) or _OPENS_TURN.match(words) or is_full else " "
        times.append((len(text), seconds_of(clock)))
        text += words.strip()
    return Article(text, times=tuple(times))
