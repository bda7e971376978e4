"""A link as it arrives in a message: "Is this true? https://…", or with a full stop after it."""

import re

from verification.engine.languages import LANGUAGES, in_any_language
from verification.engine.retrieval.urls import as_url
from verification.engine.text.stopwords import STOP_WORDS
from verification.engine.text.words import words

_LONGEST_MESSAGE = 5000
_LINK = re.compile(r"(?:https?://|\bwww\.)[^\s<>\"“”«»]+", re.I)
_STOPS = ".,;:!?…،؛؟۔'’*"
_ASKING = frozenset(words(" ".join(in_any_language("page", "asking")))).union(
    *(STOP_WORDS[language] for language in LANGUAGES)
)


def link_in(typed: str) -> str | None:
    """The link that is to be checked. One beside a claim is not: the claim is."""
    if (url := as_url(typed)) or len(typed) > _LONGEST_MESSAGE:
        return url
    links = _LINK.findall(typed)
    if len(links) == 1 and _ASKING.issuperset(words(_LINK.sub(" ", typed))):
        url = as_url(links[0])
    return url


def spellings(url: str) -> list[str]:
    """The address without the punctuation after it, then as typed, since a few do end so."""
    bare = url.rstrip(_STOPS)
    for opening, closing in ("()", "[]"):
        if bare.count(closing) > bare.count(opening):
            bare = bare.removesuffix(closing).rstrip(_STOPS)
    return list(dict.fromkeys([bare, url]))
