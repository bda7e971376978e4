"""How alike a claim and a fact-check are. No feature looks at the other candidates, so a claim
that five publishers checked matches all five, and one that nobody checked matches none."""

import math
from collections import Counter
from collections.abc import Iterable

from verification.engine.matching.fact_checks import FactCheck, plain
from verification.engine.matching.records import MatchingRecord
from verification.engine.text.words import keywords, words

WORD_FEATURES = 12
_PADDING = 5  # rarity added below each share, so that one shared word of two is not half


def word_features(record: MatchingRecord, fact_check: FactCheck) -> list[float]:
    def weight(terms: Iterable[str]) -> float:
        return math.fsum(record.rarity[term] for term in terms)

    def share(terms: Iterable[str]) -> float:
        distinct = set(terms) & record.rarity.keys()
        return weight(distinct & shared) / (weight(distinct) + _PADDING)

    own, theirs = set(record.terms), Counter(fact_check.terms())
    shared = own & theirs.keys()
    stated = keywords(fact_check.claim, fact_check.language)
    repeated = math.fsum(record.rarity[t] * theirs[t] / (theirs[t] + 1.2) for t in shared)
    own_numbers, their_numbers = ({t for t in terms if t[0].isdigit()} for terms in (own, stated))
    grams, their_grams = _grams(plain(record.text)), _grams(fact_check.passage)
    return [
        math.log1p(repeated),
        math.hypot(*sorted(record.rarity[term] for term in shared)) / 10,
        max((record.rarity[term] for term in shared), default=0) / 5,
        math.log1p(len(shared)),
        math.log1p(len(own)),
        math.log1p(len(theirs)),
        share(own),
        share(stated),
        share(term for term, count in theirs.items() if count > 1),
        share(keywords(fact_check.slug or fact_check.title, fact_check.language) or stated),
        3 * len(grams & their_grams) / math.sqrt(len(grams) * len(their_grams) + 1),
        float(bool(own_numbers and their_numbers) and not own_numbers & shared),
    ]


def _grams(text: str) -> set[str]:
    """Runs of five letters, across words: they see misspellings and word order."""
    letters = "".join(words(text))
    return {letters[at : at + 5] for at in range(len(letters) - 4)}
