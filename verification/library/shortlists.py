"""Put the library's likeliest fact-checks for a claim before the matching model."""

from collections.abc import Sequence
from functools import lru_cache
from heapq import nlargest

from verification.engine.encoders.inference import Encoders, Vectors
from verification.engine.learning.records import Record
from verification.engine.learning.task import TrainingError
from verification.engine.learning.training import predict
from verification.engine.matching.fact_checks import FactCheck, claim_terms, plain
from verification.engine.matching.index import Index
from verification.engine.matching.records import MatchingRecord, Shortlisted, with_shortlist
from verification.engine.matching.task import MATCH, MatchingTask
from verification.engine.text.language import detect_language
from verification.engine.tools import Tools
from verification.library import fingerprints
from verification.library.fingerprints import as_fact_check
from verification.library.models import Entry

_FROM_OUTSIDE = 5  # places on a shortlist
_LEAST_COSINE = 0.35  # spares the cross-encoder the drafts that are about something else


def strong_matches(text: str, language: str, outside: Sequence[Entry], tools: Tools) -> list[Entry]:
    """The library's fact-checks, and those `outside` it, that are about this claim. Best first."""
    fingerprints.take(tools.encoders, fingerprints.waiting().exclude(check_id=None))
    index = fingerprints.loaded.current() or Index([], [])
    asked = MatchingRecord(text=text, lang=language)
    record, entries = _shortlisted(asked, index, tools.encoders, outside)
    return [entries[place] for place in _matching(record, tools)]


def same_claims(
    text: str, language: str, others: Sequence[tuple[str, str]], tools: Tools
) -> list[int]:
    """The places of those `others`, each a claim and its language, that are this claim too."""
    if not others:
        return []
    index, claim = fingerprints.loaded.current() or Index([], []), plain(text)
    stated = [FactCheck(claim=other, language=its_language) for other, its_language in others]
    vector = _meaning(tools.encoders, claim)
    cosines = [float(_meaning(tools.encoders, other.gist) @ vector) for other in stated]
    near = [at for at, cosine in enumerate(cosines) if cosine >= _LEAST_COSINE]
    if not (closest := nlargest(_FROM_OUTSIDE, near, key=cosines.__getitem__)):
        return []
    candidates = [Shortlisted(id="", fact_check=stated[at], cosine=cosines[at]) for at in closest]
    terms = claim_terms(claim, language, index.frequency)
    record = with_shortlist(MatchingRecord(text=text, lang=language), terms, candidates, index)
    return [closest[place] for place in _matching(record, tools)]


@lru_cache(maxsize=1000)
def _meaning(encoders: Encoders, text: str) -> Vectors:
    """Every new check is compared with much the same drafts."""
    vector: Vectors = encoders.embed([text])[0]
    return vector


def _matching(record: MatchingRecord, tools: Tools) -> list[int]:
    """The places of the candidates that match, best first."""
    task = MatchingTask()
    (answers,) = predict(task, tools.models[task.name], [record], tools)
    ranked = sorted(enumerate(answers), key=lambda pair: -pair[1].score)
    return [place for place, answer in ranked if answer.label == MATCH]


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
