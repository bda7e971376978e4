"""Keep a claim's words from being read as commands by a search engine."""

import re

# At the start of a word: `!x` picks an engine or leaves the site, `:fr` picks a language, `<100`
# sets a timeout, `-word` excludes it and a backslash jumps to the first result.
_LEADING = re.compile(r"(?<!\S)[!:<\\-]+")
_OPERATOR = re.compile(r"\b(site|filetype|(?:all)?in(?:title|url|text|body)|lang|language):", re.I)


def plain_words(query: str) -> str:
    return " ".join(_LEADING.sub("", _OPERATOR.sub(r"\1 ", query)).split())
