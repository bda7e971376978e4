"""Claims that report speech: "X said Y", in each language's word orders."""

import re
from functools import lru_cache

from verification.engine.claims.claim import Attribution
from verification.engine.claims.cues import cue
from verification.engine.text.normalise import normalise
from verification.engine.text.terms import read_terms

_LONGEST = 2000  # characters
_MOST_SPEAKER_WORDS = 14
_SPEAKER = r"(?P<speaker>[^\",:;?!]{1,120}?(?:,[^\",:;?!]{1,80},)?)"  # "Ana Ruiz, the mayor,"
_CONTENT = r"(?P<content>.+)"
_CUES = ("says", "says_that", "that", "according_to", "according_to_after")
_ORDERS = (
    "{according_to} +{speaker}[,:] *{content}",
    "{speaker} +(?:{says}|{says_that}),? +{that}[,:]? *{content}",
    '(?:{says}|{says_that}) +{speaker}(?: +{that} +| *: *|,? +(?=")){content}',
    '{content}[,"] *(?:{according_to}|{says}) +{speaker}[. ]*',
    '{content},"? *{speaker} +{says}[. ]*',
    "{speaker} +{says}[,: ]+(?!(?:to|for|of|by|in|on|about|en|a|al)\\b){content}",
    "{speaker} +{according_to_after},? +{content}",
    '{speaker}: *(?="){content}',
)
_EDGES = ' \t\n,،:"“”«»'


def attribution(text: str, language: str) -> Attribution | None:
    """The speaker and what was said, if the claim reads that way."""
    text = text.strip()
    if len(text) > _LONGEST:
        return None
    pieces = [" " if character.isspace() else normalise(character) for character in text]
    origins = [at for at, piece in enumerate(pieces) for _ in piece] + [len(text)]
    folded = "".join(pieces)
    for order in _orders(language):
        if match := order.fullmatch(folded):
            speaker, content = (
                text[origins[match.start(part)] : origins[match.end(part)]].strip(_EDGES)
                for part in ("speaker", "content")
            )
            if _is_speaker(speaker, language) and len(content.split()) > 1:
                return Attribution(speaker, re.sub(r"[\"”»]([.۔])$", r"\1", content))
    return None


@lru_cache(maxsize=32)
def _orders(language: str) -> list[re.Pattern[str]]:
    parts = {name: cue(name, language).pattern for name in _CUES}
    return [re.compile(o.format(speaker=_SPEAKER, content=_CONTENT, **parts)) for o in _ORDERS]


def _is_speaker(speaker: str, language: str) -> bool:
    """ "X never said Y" and "it is said that Y" put no words in anyone's mouth."""
    terms = read_terms(speaker, language)
    return (
        0 < len(speaker.split()) <= _MOST_SPEAKER_WORDS
        and not cue("nobody", language).fullmatch(normalise(speaker))
        and not any("negation" in term.tags for term in terms)
    )
