"""Fill in a matching record with the library's likeliest fact-checks."""

from collections.abc import Sequence
from typing import TypeVar

from verification.engine.encoders.running import Encoders, Vectors
from verification.engine.learning.records import Record
from verification.engine.learning.task import TrainingError
from verification.engine.matching.index import Index
from verification.engine.matching.records import Candidate, MatchingRecord, with_shortlist
from verification.engine.matching.wording import claim_terms, plain
from verification.engine.text.language import detect_language
from verification.library import fingerprints
from verification.library.models import Entry

R = TypeVar("R", bound=Record)


def look_up(index: Index, terms: Sequence[str], vector: Vectors) -> list[tuple[Entry, Candidate]]:
    found = index.shortlist(terms, vector)
    entries = Entry.objects.defer("terms").in_bulk([pk for pk, _ in found])
    return [
        (entry, Candidate(id=entry.source_id or str(pk), fact_check=fact_check, cosine=cosine))
        for pk, cosine in found
        if (entry := entries.get(pk))
        for fact_check in [fingerprints.as_fact_check(entry)]
    ]


def with_candidates(records: Sequence[R], encoders: Encoders) -> list[R]:
    """Records to predict, train or evaluate on. Those of other tasks are returned as they are."""
    if not any(isinstance(record, MatchingRecord) for record in records):
        return list(records)
    while fingerprints.take(encoders, fingerprints.waiting()):
        pass
    if not (index := fingerprints.loaded.current()):
        raise TrainingError("The library has no fact-checks. Import some: factcheck library add")
    return [_filled(record, index, encoders) for record in records]


def _filled(record: R, index: Index, encoders: Encoders) -> R:
    assert isinstance(record, MatchingRecord)
    claim = plain(record.text)
    record = record.model_copy(update={"lang": record.lang or detect_language(claim)})
    terms = claim_terms(claim, record.lang, index.frequency)
    found = look_up(index, terms, encoders.embed([claim])[0])
    return with_shortlist(record, terms, [candidate for _, candidate in found], index)
