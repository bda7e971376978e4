"""Put the library's likeliest fact-checks for a claim before the matching model."""

from collections.abc import Sequence

from verification.engine.encoders.inference import Encoders
from verification.engine.learning.records import Record
from verification.engine.learning.task import TrainingError
from verification.engine.learning.training import predict
from verification.engine.matching.fact_checks import claim_terms, plain
from verification.engine.matching.index import Index
from verification.engine.matching.records import MatchingRecord, Shortlisted, with_shortlist
from verification.engine.matching.task import MATCH, MatchingTask
from verification.engine.text.language import detect_language
from verification.engine.tools import Tools
from verification.library import fingerprints
from verification.library.fingerprints import as_fact_check
from verification.library.models import Entry

_FROM_OUTSIDE = 5  # places on a shortlist


def strong_matches(text: str, language: str, outside: Sequence[Entry], tools: Tools) -> list[Entry]:
    """The library's fact-checks, and those `outside` it, that are about this claim. Best first."""
    fingerprints.take(tools.encoders, fingerprints.waiting().exclude(check_id=None))
    index = fingerprints.loaded.current() or Index([], [])
    asked = MatchingRecord(text=text, lang=language)
    record, entries = _shortlisted(asked, index, tools.encoders, outside)
    task = MatchingTask()
    (answers,) = predict(task, tools.models[task.name], [record], tools)
    ranked = sorted(zip(answers, entries, strict=True), key=lambda pair: -pair[0].score)
    return [entry for answer, entry in ranked if answer.label == MATCH]


def with_candidates(records: Sequence[Record], encoders: Encoders) -> list[Record]:
    """Records to predict, train or evaluate on. Those of other tasks are returned as they are."""
    claims = [record for record in records if isinstance(record, MatchingRecord)]
    if not claims:
        return list(records)
    while fingerprints.take(encoders, fingerprints.waiting()):
        pass
    if not (index := fingerprints.loaded.current()):
        raise TrainingError("The library has no fact-checks. Import some: factcheck library add")
    return [_shortlisted(record, index, encoders)[0] for record in claims]


def _shortlisted(
    record: MatchingRecord, index: Index, encoders: Encoders, outside: Sequence[Entry] = ()
) -> tuple[MatchingRecord, list[Entry]]:
    claim = plain(record.text)
    record = record.model_copy(update={"lang": record.lang or detect_language(claim)})
    terms = claim_terms(claim, record.lang, index.frequency)
    vectors = encoders.embed([claim, *(as_fact_check(entry).gist for entry in outside)])

    listed = index.shortlist(terms, vectors[0])
    stored = Entry.objects.defer("terms").in_bulk([pk for pk, _ in listed])
    found = [(stored[pk], cosine) for pk, cosine in listed if pk in stored]
    held = {entry.key for entry, _ in found}
    theirs = zip(outside, (vectors[1:] @ vectors[0]).tolist(), strict=True)
    new = {entry.key: (entry, cosine) for entry, cosine in theirs if entry.key not in held}
    found += sorted(new.values(), key=lambda pair: -pair[1])[:_FROM_OUTSIDE]

    candidates = [
        Shortlisted(
            id=entry.source_id or str(entry.pk), fact_check=as_fact_check(entry), cosine=cosine
        )
        for entry, cosine in found
    ]
    return with_shortlist(record, terms, candidates, index), [entry for entry, _ in found]
