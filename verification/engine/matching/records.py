"""A claim with its shortlist: what the matching model reads."""

from collections.abc import Sequence

from pydantic import BaseModel

from verification.engine.learning.records import Record
from verification.engine.matching.fact_checks import FactCheck
from verification.engine.matching.index import Index


class Shortlisted(BaseModel, frozen=True):
    id: str
    fact_check: FactCheck
    cosine: float


class MatchingRecord(Record):
    text: str
    matches: list[str] = []  # the true ones, by id
    # The library fills in the rest.
    terms: list[str] = []
    candidates: list[Shortlisted] = []
    rarity: dict[str, float] = {}  # of the claim's terms and the candidates'


def with_shortlist(
    record: MatchingRecord, terms: list[str], candidates: Sequence[Shortlisted], index: Index
) -> MatchingRecord:
    theirs = (term for candidate in candidates for term in candidate.fact_check.terms())
    rarity = {term: index.rarity(term) for term in {*terms, *theirs}}
    return record.model_copy(
        update={"terms": terms, "candidates": list(candidates), "rarity": rarity}
    )
