"""English parts of speech and verb forms."""

import re
from collections.abc import Sequence
from functools import cache

from verification.engine.languages import in_language
from verification.engine.text.english import english_tags

NOUNS = ("NN", "NNS", "NNP", "NNPS", "PRP", "EX", "CD")
_EDGES = re.compile(r"^[^\w$£€]+|[^\w%]+$")


def bare(word: str) -> str:
    return _EDGES.sub("", word.replace("’", "'"))


def tags_of(words: Sequence[str]) -> list[str]:
    """One tag for each word as it is written, with any punctuation that clings to it."""
    return [_tag(bare(word), opens=at == 0) for at, word in enumerate(words)]


def _tag(word: str, opens: bool) -> str:
    if word.endswith("n't"):
        return "MD"
    if word.endswith("'s"):
        return "POS"
    if re.fullmatch(r"\W?\d[\d.,/]*\w{0,2}%?", word):
        return "CD"
    if not word or (word[0].isupper() and not opens and word != "I"):
        return "NNP"
    if found := english_tags().get(word) or english_tags().get(word.lower()):
        return found
    if word[0].isupper():
        return "NNP"
    endings = {"ed": "VBN", "ing": "VBG", "ly": "RB", "s": "NNS"}
    tag = next((tag for ending, tag in endings.items() if word.endswith(ending)), "NN")
    return "JJ" if "-" in word and tag.startswith("V") else tag


def past(verb: str) -> str | None:
    """Nothing for a word that is no verb in its plain form."""
    if irregular := _irregular().get(verb):
        return irregular
    doubled = verb + verb[-1:] + "ed"
    spellings = [verb + "d"] if verb.endswith("e") else [verb + "ed", doubled]
    if re.fullmatch("[^aeiou]*[aeiou][^aeiouwxy]", verb):
        spellings = [doubled]
    elif re.search("[^aeiou]y$", verb):
        spellings = [verb[:-1] + "ied"]
    known = (one for one in spellings if english_tags().get(one) in ("VBD", "VBN", "JJ"))
    return next(known, spellings[0] if english_tags().get(verb) in ("VB", "VBP") else None)


def third_person(verb: str) -> str:
    if verb == "have":
        return "has"
    if re.search("[^aeiou]y$", verb):
        return verb[:-1] + "ies"
    return verb + ("es" if verb.endswith(("s", "x", "z", "ch", "sh", "o")) else "s")


@cache
def _irregular() -> dict[str, str]:
    pairs = (pair.split() for pair in in_language("en", "question", "irregular"))
    return dict(pairs)
