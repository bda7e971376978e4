"""The address at which an article that is cut into pages goes on."""

import re
from contextlib import suppress
from urllib.parse import urldefrag, urljoin

from selectolax.lexbor import LexborHTMLParser

from verification.engine.retrieval.extraction.furniture import phrases
from verification.engine.text.words import words

_NEXT = phrases("next_page")
_PAGERS = "[rel~=next][href], [class*=pagin] a[href], [class*=pager] a[href], .page-links a[href]"
# The ways to number a page at the end of an address: /2, -2.html, /page/2/, ?page=2.
_NUMBER = re.compile(r"[-_/,?&](?:[a-z]*(?:page?|pagina|pg|p)[-_/=]?)?(\d\d?)(?=/?$|\.\w{3,5}$)")
_ENDING = re.compile(r"(?:/|\.\w{3,5})$")


def next_page(tree: LexborHTMLParser, base: str, url: str) -> str | None:
    """Only this page's own address with the next number, since blogs call another post "next"."""
    url = url.partition("#")[0]
    wanted = {(_ENDING.sub("", url), 2), _numbered(url, step=1)} - {None}
    for link in tree.css(_PAGERS)[:50]:
        label = " ".join(words(link.text()[:100]))
        if link.attributes.get("rel") or label.isdecimal() or label in _NEXT:
            with suppress(ValueError):
                target = urldefrag(urljoin(base, link.attributes["href"] or "")).url
                if url and _numbered(target) in wanted:
                    return target
    return None


def _numbered(url: str, step: int = 0) -> tuple[str, int] | None:
    if not (number := _NUMBER.search(url[:2000])):
        return None
    return _ENDING.sub("", url[: number.start()]), int(number[1]) + step
