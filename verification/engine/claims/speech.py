"""Claims that report speech: "X said Y", in each language's word orders."""

import re
from functools import lru_cache

from verification.engine.claims.claim import Attribution
from verification.engine.claims.cues import Folded, cue
from verification.engine.text.normalise import normalise
from verification.engine.text.terms import read_terms

_LONGEST = 1000  # characters
_MOST_SPEAKER_WORDS = 14
_SPEAKER = r"(?P<speaker>[^\",:;?!]{1,120}?(?:,[^\",:;?!]{1,80},)?)"  # "Ana Ruiz, the mayor,"
_CONTENT = r"(?P<content>.+)"
_CUES = ("says", "says_that", "that", "aside", "where", "according_to", "according_to_after")
_ORDERS = (
    "{according_to} +{speaker}[,:] *{content}",
    '(?:{says}|{says_that}) +{speaker}(?: +{that} +| *: *|,? +(?=")){content}',
    "{speaker} +(?:{aside} +)*(?:{says}|{says_that})"
    '(?: +{where}[^,"]{{0,80}}?)?(?:,? +{that}[,:]?|:|,? (?=")) *{content}',
    '{content}(?:,"?|(?<=")) *(?:{according_to}|{says}) +{speaker}[. ]*',
    '{content}(?:,"?|(?<=")) +{speaker} +{says}[. ]*',
    "{speaker} +(?:{aside} +)*{says}[,: ]++(?!{where}){content}",
    "{speaker} +{according_to_after},? +{content}",
    '{speaker}: *(?="){content}',
)
_EDGES = " \t\n,،:"
_QUOTED = re.compile(r"[\"“«]([^\"“”«»]*?)[,،.۔]?[\"”»]?[.۔]?")


def attribution(text: str, language: str) -> Attribution | None:
    """The speaker and what was said, if the claim reads that way."""
    text = text.strip()
    if len(text) > _LONGEST:
        return None
    folded = Folded(text)
    for order in _orders(language):
        if match := order.fullmatch(folded.plain):
            speaker, content = (
                folded.group(match, part).strip(_EDGES) for part in ("speaker", "content")
            )
            if _is_speaker(speaker, language) and len(content.split()) > 1:
                quoted = _QUOTED.fullmatch(content)
                return Attribution(speaker, quoted[1] if quoted else content)
    return None


@lru_cache(maxsize=32)
def _orders(language: str) -> list[re.Pattern[str]]:
    parts = {name: cue(name, language).pattern for name in _CUES}
    return [re.compile(o.format(speaker=_SPEAKER, content=_CONTENT, **parts)) for o in _ORDERS]


def _is_speaker(speaker: str, language: str) -> bool:
    """Neither "X never said Y" nor "it is said that Y" puts words in anyone's mouth."""
    terms = read_terms(speaker, language)
    return (
        0 < len(speaker.split()) <= _MOST_SPEAKER_WORDS
        and not cue("nobody", language).fullmatch(normalise(speaker))
        and not cue("says", language).search(normalise(speaker))
        and not any("negation" in term.tags for term in terms)
    )
