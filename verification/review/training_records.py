"""The desk's own judgements as labelled records, in the form that training reads.

Labels that people saw and let stand count as well as those they changed: a model that learnt
only from its mistakes would learn to answer the opposite. Nothing confidential is included.
"""

import hashlib
from collections.abc import Iterator
from typing import Any

from verification.checks.display.results import ClaimResult, PageResult, load_result
from verification.checks.models import Check, Correction
from verification.checks.store.page_rows import load_articles
from verification.engine.evidence.findings import PageLabel, VerdictLabel
from verification.engine.flags.authorship.prose import MOST_KNOWN
from verification.library.authors import known_writing
from verification.review.models import ClaimRating, FlagDecision, statement_of

Kind = Correction.Kind
Record = dict[str, Any]

# The labels of a confirmed flag and of a dismissed one.
_FLAG_LABELS = {
    "promotion": ("promotional", "neutral"),
    "fabrication": ("fabricated", "genuine"),
    "authorship": ("different", "same"),
}
TASKS = ("pages", "passages", "stance", "verdict", *_FLAG_LABELS)


def labelled_records(task: str) -> Iterator[Record]:
    if task in _FLAG_LABELS:
        yield from _from_flags(task)
    elif task in TASKS:
        yield from _from_checks(task)


def _from_checks(task: str) -> Iterator[Record]:
    make = {"pages": _pages, "passages": _passages, "stance": _stances, "verdict": _verdict}[task]
    signed = Check.State.SIGNED_OFF
    for check in Check.objects.filter(state=signed).exclude(next_version__state=signed).iterator():
        result = load_result(check, confidential=False, all_texts=task in ("pages", "verdict"))
        if result.article and not result.article.article:
            continue  # the article is erased or confidential, and its claims are its words
        for claim in result.claims:
            text, language = statement_of(claim.stored).text, claim.stored.language
            common = {"lang": language, "group": _short_hash(text), "claim": text}
            for number, fields in enumerate(make(claim)):
                yield {"id": f"desk-{claim.stored.pk}-{number}", **common, **fields}


def _evidence(claim: ClaimResult) -> list[PageResult]:
    """The pages that were weighed. An excluded one was set aside, not judged."""
    return [
        page
        for page in claim.pages
        if page.article and page.ranked and page.ranked.label and not page.is_set_aside
    ]


def _pages(claim: ClaimResult) -> Iterator[Record]:
    pages = [
        {
            "id": str(page.stored.search_rank),
            "rank": page.stored.search_rank,
            "url": page.stored.url or None,
            "title": page.stored.title,
            "snippet": page.stored.snippet,
            "text": page.article.text,
            "label": _page_label(claim, page.stored.search_rank, page.ranked.label),
        }
        for page in _evidence(claim)
        if page.article and page.ranked
    ]
    if pages:
        yield {"pages": sorted(pages, key=lambda page: page["rank"])}


def _page_label(claim: ClaimResult, rank: int, label: PageLabel | None) -> str:
    """`very_useful` is derived from stances, so it is a label only if a person gave it."""
    given = any((c.kind, c.search_rank) == (Kind.PAGE_LABEL, rank) for c in claim.corrections)
    return str(PageLabel.USEFUL if label == PageLabel.VERY_USEFUL and not given else label)


def _passages(claim: ClaimResult) -> Iterator[Record]:
    for page in _evidence(claim):
        if page.ranked and page.ranked.passages:
            in_order = sorted(page.ranked.passages, key=lambda passage: passage.start)
            yield {"passages": [{"text": p.text, "label": p.label.value} for p in in_order]}


def _stances(claim: ClaimResult) -> Iterator[Record]:
    # An editor who overruled the verdict did not let the stances behind it stand.
    overruled = ClaimRating.objects.filter(claim=claim.stored, verdict_held=False).exists()
    corrected = {(c.search_rank, c.start) for c in claim.corrections if c.kind == Kind.STANCE}
    for page in _evidence(claim):
        for passage in page.ranked.passages if page.ranked else ():
            stood = passage.confidence is not None and not overruled
            if stood or (page.stored.search_rank, passage.start) in corrected:
                yield {"text": passage.text, "label": passage.stance.value}


def _verdict(claim: ClaimResult) -> Iterator[Record]:
    """Only where the evidence that may be used took a side, or the rating would teach guessing."""
    rated = ClaimRating.objects.filter(claim=claim.stored, verdict_held__isnull=False).first()
    label: VerdictLabel | None = rated.rating.leaning if rated and rated.rating else None
    if label and claim.verdict and len(claim.quotes) == len(claim.verdict.origins):
        evidence = [
            {"url": page.stored.url or None, "text": page.article.text}
            for page in _evidence(claim)
            if page.article
        ]
        yield {"evidence": evidence, "label": label.value}


def _from_flags(kind: str) -> Iterator[Record]:
    decisions = FlagDecision.objects.current().filter(
        flag__kind=kind, flag__page__confidential=False
    )
    seen = set()
    for decision in decisions.select_related("flag__page__in_check").order_by("-at").iterator():
        page = decision.flag.page
        if not page.claim_id and page.in_check.is_pasted and not page.in_check.released:
            continue
        articles = load_articles([page, *page.earlier_pieces.all()])
        if not (article := articles.pop(page.pk, None)):
            continue
        if (name := _short_hash(article.text)) in seen:
            continue  # the latest decision on a text holds
        seen.add(name)
        label = _FLAG_LABELS[kind][decision.outcome == FlagDecision.Outcome.DISMISSED]
        record = {"id": f"desk-{name}", "lang": decision.language, "label": label}
        if kind != "authorship":
            yield {**record, "text": article.text}
            continue
        known = [piece.text for piece in articles.values()]
        known += known_writing(article.author, decision.language, article.text)
        if known:
            group = _short_hash(article.author)
            yield {
                **record,
                "group": group,
                "known": known[:MOST_KNOWN],
                "questioned": article.text,
            }


def _short_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
