"""What a page itself says about being paid for: labels, wire datelines, paid and affiliate links.

No public training set keeps these, so rules find them and fixed odds weigh them.
"""

import math
import re
from collections.abc import Iterable, Iterator, Sequence

from verification.engine.flags.flag import Cue, Pointer
from verification.engine.retrieval.results import Article, Link
from verification.engine.text.normalise import any_of, normalise

DECLARED = (Cue.SPONSORED_LABEL, Cue.PRESS_RELEASE)
_DECLARED_SCORE = 0.999
# Honest reviews have such links too, so they only add to the odds that the words give.
_LINK_ODDS = {Cue.SPONSORED_LINK: 8.0, Cue.AFFILIATE_LINK: 4.0}
_EDGE = 600  # characters at either end of a text, where a disclosure stands
_LONGEST_QUOTE = 200
_LINKS_SHOWN = 2
# A label is a whole line or its start before a colon, so that a story about one is not one.
_MARKERS = {
    cue: (
        re.compile(rf"\W*{any_of('paid_label', cue)}(?:\W*$|\s*[:|\])]| - )"),
        re.compile(any_of("paid_notice", cue)),
    )
    for cue in DECLARED
}
_AFFILIATE = re.compile(
    r"^https?://(?:[\w-]+\.)*(?:amzn\.to|awin1\.com|shareasale\.com|skimresources\.com"
    r"|redirectingat\.com|linksynergy\.com|anrdoezrs\.net|tradedoubler\.com|clickbank\.net)/"
    r"|^https?://(?:\w+\.)?amazon\.[a-z.]+/.*[?&]tag="
    r"|[?&](?:aff(?:iliate)?_?id=|utm_(?:medium|source)=affiliate)",
    re.IGNORECASE,
)


def find_markers(article: Article) -> tuple[Pointer, ...]:
    head, tail = article.text[:_EDGE].strip().splitlines(), article.text[-_EDGE:].splitlines()
    captions = [*article.labels, article.title, *head[:3]]
    return (*_declarations(captions, [*captions, *head, *tail]), *_paid_links(article.links))


def with_markers(score: float, markers: Iterable[Pointer]) -> float:
    cues = {marker.cue for marker in markers}
    if cues.intersection(DECLARED):
        return max(score, _DECLARED_SCORE)
    odds = math.prod(_LINK_ODDS[cue] for cue in cues)
    return score * odds / (score * odds + 1 - score)


def _declarations(captions: Sequence[str], lines: Sequence[str]) -> Iterator[Pointer]:
    plain = {line: normalise(line[:_EDGE]) for line in lines}
    for cue, (label, disclosure) in _MARKERS.items():
        found = [line for line in captions if label.match(plain[line])]
        found += [line for line in lines if disclosure.search(plain[line])]
        if found:
            yield Pointer(cue, found[0].strip()[:_LONGEST_QUOTE])


def _paid_links(links: Sequence[Link]) -> Iterator[Pointer]:
    sponsored = [link.url for link in links if "sponsored" in link.rel.lower().split()]
    affiliate = [link.url for link in links if _AFFILIATE.search(link.url[:2000])]
    for cue, urls in ((Cue.SPONSORED_LINK, sponsored), (Cue.AFFILIATE_LINK, affiliate)):
        for url in list(dict.fromkeys(urls))[:_LINKS_SHOWN]:
            yield Pointer(cue, url[:_LONGEST_QUOTE])
