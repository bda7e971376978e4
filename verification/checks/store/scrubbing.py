"""Take words out of stored results. Labels, scores and verdicts stay."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from verification.audit.models import TrailEntry
from verification.checks.models import CheckedClaim, StoredFlag, StoredPage
from verification.checks.store.packed_json import pack
from verification.checks.store.stage_results import Retrieval, StoredAnswer
from verification.engine.evidence.findings import Verdict
from verification.engine.flags.flag import Flag

NO_WORDS = "…"


def change_answers(claim: CheckedClaim, change: Callable[[StoredAnswer], StoredAnswer]) -> None:
    claim.packed_answer = claim.packed_answer and pack(StoredAnswer, change(claim.answer))
    claim.packed_first_answer = claim.packed_first_answer and pack(
        StoredAnswer, change(claim.first_answer)
    )
    claim.save(update_fields=["packed_answer", "packed_first_answer"])


def scrub_passages(claim: CheckedClaim, ranks: Collection[int]) -> None:
    """A passage is kept as offsets, but what was found in it can repeat the page's words."""

    def without_passages(answer: StoredAnswer) -> StoredAnswer:
        pages = (replace(p, passages=()) if p.search_rank in ranks else p for p in answer.pages)
        return replace(answer, pages=tuple(pages))

    change_answers(claim, without_passages)


def scrub_claim(claim: CheckedClaim) -> None:
    def without_claim(answer: StoredAnswer) -> StoredAnswer:
        pages = tuple(
            replace(page, passages=tuple(replace(p, mismatch=None) for p in page.passages))
            for page in answer.pages
        )
        # Field by field, so that a new one is dropped until somebody decides otherwise.
        old = answer.verdict
        return StoredAnswer(pages, old and Verdict(old.label, old.p_true, old.origins, old.gaps))

    claim.text, claim.second_wording, claim.speaker = NO_WORDS, "", ""
    claim.retrieval = Retrieval(ratings=claim.retrieval.ratings)
    claim.save()
    change_answers(claim, without_claim)


def scrub_flags(pages: Sequence[StoredPage]) -> None:
    for stored in StoredFlag.objects.filter(page__in=pages):
        stored.packed_flag = without_words(stored)
        stored.save()


def without_words(stored: StoredFlag) -> bytes:
    return pack(Flag, replace(stored.flag, pointers=()))


def entries_about(pages: Sequence[StoredPage]) -> list[int]:
    """The entries whose payloads hold these pages' addresses, or corrections of them."""
    places = {(page.claim_id, page.search_rank) for page in pages if not page.earlier_than_id}
    urls = {url for page in pages for url in (page.url, page.served_from) if url}
    checks = {page.in_check_id for page in pages}
    entries = TrailEntry.objects.filter(check_id__in=checks, payload__isnull=False)
    return [
        entry.number
        for entry in entries.select_related("payload")
        if (entry.facts.get("claim"), entry.facts.get("page")) in places
        or not urls.isdisjoint(strings_in(entry.details))
    ]


def strings_in(value: object) -> list[str]:
    """Those of a payload, at any depth."""
    if isinstance(value, dict | list):
        parts = value.values() if isinstance(value, dict) else value
        return [text for part in parts for text in strings_in(part)]
    return [value] if isinstance(value, str) else []
