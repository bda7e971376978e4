"""A check as the command line prints it."""

import unicodedata
from collections.abc import Sequence

from rich.console import Console
from rich.text import Text

from verification.checks.display.clashes import clashes_of
from verification.checks.display.labels import PAGE_LABELS, STANCES, TONES, VERDICTS
from verification.checks.display.marked_text import clock
from verification.checks.display.own_sources import own_sources
from verification.checks.display.results import CheckResult, ClaimResult, PageResult
from verification.checks.display.verdict_text import explanation, failure_message, headline, working
from verification.checks.images.leads import worded_leads
from verification.checks.images.seen_before import Sighting
from verification.engine.drafts.draft import Draft
from verification.page_statuses import PAGE_STATUSES

BEST_PAGES = 5
_COLOURS = {"good": "green", "bad": "red", "warn": "yellow"}


def print_result(console: Console, result: CheckResult, seen: Sequence[Sighting] = ()) -> None:
    check = result.check
    if result.article:
        _line(console, check.title, "bold underline")
        _print_image(console, result.article, seen)
    for claim in result.claims:
        _print_claim(console, claim)
    if result.draft:
        _print_draft(console, result, result.draft)
    if result.article and not result.claims:
        _line(console, "No claim worth checking was found. Verify one of its sentences instead.")
    for stored in result.flags:
        if stored.state == "raised":
            where = "the article" if stored.on_article else _name(PageResult(stored.page))
            _line(console, f"Flag raised, a lead to follow up: {stored.kind}, on {where}", "yellow")
    if message := failure_message(check):
        _line(console, message, "red")
    _line(console, f"Check {check.pk}", "dim")


def _print_draft(console: Console, result: CheckResult, draft: Draft) -> None:
    chosen = {claim.stored.span for claim in result.claims}
    if draft.outline.statements:
        _line(console, "Statements, with an x at those that are checked", "bold")
    for number, one in enumerate(draft.outline.statements, 1):
        tick = "x" if (one.start, one.end) in chosen else " "
        said = " ".join([clock(draft.second_at(one.start)), draft.speaker_at(one.start)]).strip()
        notes = [said, "may give a source away" if one.confidential else ""]
        noted = "".join(f" ({note})" for note in notes if note)
        _line(console, f"{number:>4} [{tick}] {draft.wording(one)}{noted}")
    for clash in clashes_of(draft):
        _line(console, f"{clash.words}:", "yellow")
        for place in clash.places:
            _line(console, f"{place.before}[{place.words}]{place.after}", indent=2)


def _print_image(console: Console, page: PageResult, seen: Sequence[Sighting]) -> None:
    if not page.stored.is_exhibit:
        return
    _line(
        console, "Read from the pixels:" if page.article else str(PAGE_STATUSES[page.stored.status])
    )
    for paragraph in page.article.text.splitlines() if page.article else ():
        _line(console, paragraph, indent=2)
    traits = page.stored.traits
    for lead in worded_leads(traits.leads) if traits else ():
        _line(console, f"A lead: {lead}")
    for one in seen:
        where = f"check {one.check.pk}" if one.check else f"the library, as “{one.entry}”"
        _line(console, f"Seen before in {where}", "yellow")
    console.print()


def _print_claim(console: Console, claim: ClaimResult) -> None:
    label = claim.verdict.label if claim.verdict else ""
    _line(console, claim.stored.text, "bold")
    _line(console, headline(claim), f"bold {_COLOURS.get(TONES.get(label, ''), '')}")
    _line(console, " ".join(explanation(claim)))
    for source in own_sources(claim):
        _line(console, f"{source.words}: {_name(source.page)}", _COLOURS[source.tone])
    for detail in dict.fromkeys(f"{s.provider}: {s.detail}" for s in claim.searches if s.detail):
        _line(console, detail, "yellow")
    for part, _quote in claim.parts:
        _line(console, f"{VERDICTS[part.verdict.label]}: {part.text}", indent=2)
    for quote in filter(None, [*claim.quotes, claim.closest]):
        console.print()
        heading = STANCES[quote.origin.stance] if claim.quotes else "Closest"
        _line(console, f"{heading}: “{quote.text}”", indent=2)
        if shown := working(quote.passage, quote.page, claim):
            _line(console, shown, indent=2)
        _line(console, _name(quote.page), "dim", indent=2)
    console.print()
    for page in claim.pages[:BEST_PAGES]:
        if page.ranked and page.ranked.label:
            _line(console, f"{PAGE_LABELS[page.ranked.label]:<14}{page.stored.title}", indent=2)
            _line(console, _name(page), "dim", indent=16)
    console.print()


def _name(page: PageResult) -> str:
    name = page.stored.url or page.stored.title
    return f"{name} (read from pixels)" if page.stored.from_pixels else name


def _line(console: Console, text: str, style: str = "", indent: int = 0) -> None:
    # A page's control characters would otherwise drive the terminal.
    plain = "".join(" " if unicodedata.category(c) == "Cc" else c for c in text)
    console.print(Text(" " * indent + plain, style), soft_wrap=True)
