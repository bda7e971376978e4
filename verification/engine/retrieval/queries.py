"""What to search for. Every word comes from the claim or from the language files."""

import re
from collections.abc import Sequence

from verification.engine.claims.claim import Claim
from verification.engine.claims.scope import scope_of
from verification.engine.languages import LANGUAGES, in_language
from verification.engine.retrieval.results import Purpose, Query
from verification.engine.text.normalise import normalise, single_spaced, tidy
from verification.engine.text.words import keywords

MAX_QUERY_WORDS = 32  # search engines ignore the rest
MAX_QUERY_CHARACTERS = 290
MAX_TERMS = 7
OTHER_SIDE = {code: " ".join(in_language(code, "search", "other_side")) for code in LANGUAGES}
_TERM = re.compile(r"\w+(?:(?:[\u200c'’-]|(?<=\d)[.,](?=\d))\w+)*")


def make_queries(claim: Claim, names: Sequence[str] = ()) -> list[Query]:
    """What is being checked, its key terms, and a search for denials, in each wording."""
    scope = scope_of(claim)
    is_private = claim.claimant_is_private and scope.claimant not in claim.text
    claimant = "" if is_private else scope.claimant
    queries = _queries(scope.text, scope.language, Purpose.CLAIM, names, claimant)
    if second := scope.second_wording:
        queries += _queries(second, scope.second_language, Purpose.SECOND_WORDING, names)
    distinct: dict[str, Query] = {}
    for query in queries:
        distinct.setdefault(normalise(query.text), query)
    return [query for query in distinct.values() if query.text]


def key_terms(
    text: str, language: str, names: Sequence[str] = (), limit: int = MAX_TERMS
) -> list[str]:
    """The words that best single out a claim, names first, then the rest in their order."""
    named = {normalise(word) for name in names for word in _TERM.findall(tidy(name))}
    terms: dict[str, str] = {}
    for term in _TERM.findall(tidy(text)):
        if keywords(term, language):
            terms.setdefault(normalise(term), term)

    def weight(key: str) -> int:
        first = terms[key][0]
        return 100 if key in named else 8 if first.isdigit() else len(key) + 3 * first.isupper()

    best = set(sorted(terms, key=weight, reverse=True)[:limit])
    return [terms[key] for key in sorted(terms, key=lambda key: key not in named) if key in best]


def _queries(
    text: str, language: str, purpose: Purpose, names: Sequence[str], claimant: str = ""
) -> list[Query]:
    whole = single_spaced(tidy(text))
    if len(whole) > MAX_QUERY_CHARACTERS or whole.count(" ") >= MAX_QUERY_WORDS:
        # Cutting off the end could lose the point, so the weakest words go instead.
        kept = set(key_terms(text, language, names, limit=20))
        whole = " ".join(dict.fromkeys(term for term in _TERM.findall(whole) if term in kept))
    terms = " ".join(key_terms(text, language, names))
    wordings = [(whole, purpose), (terms, Purpose.KEYWORDS)]
    if terms and language in OTHER_SIDE:
        who = " ".join(tidy(claimant).split()[:3])
        who = "" if normalise(who) in normalise(terms) else who
        wordings.append((f"{who} {terms} {OTHER_SIDE[language]}", Purpose.OTHER_SIDE))
    return [Query(words[:MAX_QUERY_CHARACTERS].strip(), language, why) for words, why in wordings]
