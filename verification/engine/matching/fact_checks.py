"""The words of a claim and of a fact-check, in the form in which they are compared."""

import re
from collections.abc import Callable
from itertools import pairwise
from urllib.parse import unquote

from pydantic import BaseModel

from verification.engine.text.normalise import single_spaced, tidy
from verification.engine.text.words import keywords, stem, words

MAX_CHARACTERS = 1500  # of a claim; an article's claims are picked out before they come here

_LINK = re.compile(r"https?://\S+|pic\.twitter\.com/\S+")
_TAG = re.compile(r"[#@](\w+)")
_JOINT = re.compile(r"(?<=[a-z])(?=[A-Z\d])|(?<=[A-Z])(?=[A-Z][a-z])|_")
_RARE = 3  # a word in fewer fact-checks than this may be two words run together


class FactCheck(BaseModel, frozen=True):
    claim: str
    language: str
    title: str = ""
    summary: str = ""
    address: str = ""  # its URL or id: publishers put the story's key words in the last part

    @property
    def gist(self) -> str:
        """What is embedded. The summary would double the time of an import."""
        return _line(self.claim if self.title == self.claim else f"{self.title}\n{self.claim}")

    @property
    def passage(self) -> str:
        """What the cross-encoder reads."""
        return _line(f"{self.gist} {self.summary[:300]}")

    @property
    def slug(self) -> str:
        last = unquote(self.address.partition("?")[0]).rstrip("/").rpartition("/")[2]
        return last[:200] if last.count("-") > 1 else ""

    def terms(self) -> list[str]:
        parts = (self.claim[:MAX_CHARACTERS], self.title, self.summary, self.slug)
        return keywords("\n".join(parts), self.language)


def plain(claim: str) -> str:
    """A post as a sentence: no links, and #FyreFestival as two words."""
    text = _LINK.sub(" ", claim[:MAX_CHARACTERS])
    return _line(_TAG.sub(lambda tag: _JOINT.sub(" ", tag[1]), text))


def claim_terms(claim: str, language: str, frequency: Callable[[str], int]) -> list[str]:
    """Its keywords, with "bed bugs" for "bedbugs" and the reverse if fact-checks write them so."""
    found = words(claim)
    terms = keywords(claim, language)
    joined = (stem(a + b, language) for a, b in pairwise(found) if len(a) > 2 < len(b))
    terms += filter(frequency, joined)
    for word in found:
        if 5 < len(word) < 30 and word.isalpha() and frequency(stem(word, language)) < _RARE:
            halves = [
                (stem(word[:cut], language), stem(word[cut:], language))
                for cut in range(3, len(word) - 2)
            ]
            best = max(halves, key=lambda pair: frequency(pair[0]) * frequency(pair[1]))
            if all(map(frequency, best)):
                terms += best
    return list(dict.fromkeys(terms))


def _line(text: str) -> str:
    return single_spaced(tidy(text[:MAX_CHARACTERS]))
