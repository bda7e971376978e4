"""The report as Markdown: the ratings, the write-up, and each verdict with its quotes."""

import unicodedata
from collections.abc import Iterator

from django.utils import timezone
from django.utils.translation import gettext as _

from verification.checks.display.labels import STANCES, VERDICTS
from verification.checks.display.results import ClaimResult
from verification.checks.display.verdict_text import explanation, headline, working
from verification.checks.models import StoredPage
from verification.checks.templatetags.checks import lang
from verification.review.exports.html_to_markdown import from_html
from verification.review.exports.public_check import PublicCheck, further_reading, web_address
from verification.review.markup import as_markdown, link
from verification.review.models import statement_of


def markdown_report(public: PublicCheck) -> str:
    blocks = [f"# {plain(public.heading)}", *_who_and_when(public), *_decision(public)]
    for claim in public.result.claims:
        blocks += _evidence(claim)
    return "\n\n".join(blocks) + "\n"


def plain(text: str) -> str:
    """One line that renders as it is written, and keeps its direction beside other text."""
    line = as_markdown(" ".join(text.split()))
    if lang(line):  # mostly right-to-left, even if it opens with a Latin name
        return f"\N{RIGHT-TO-LEFT ISOLATE}{line}\N{POP DIRECTIONAL ISOLATE}"
    if any(unicodedata.bidirectional(character) in ("AL", "R") for character in line):
        return f"\N{FIRST STRONG ISOLATE}{line}\N{POP DIRECTIONAL ISOLATE}"
    return line


def _who_and_when(public: PublicCheck) -> Iterator[str]:
    if public.claimant:
        yield f"{_('Who said it')}: {plain(public.claimant)}"
    if public.check.made_on:
        yield f"{_('When it was said')}: {public.check.made_on}"


def _decision(public: PublicCheck) -> Iterator[str]:
    review = public.review
    for each in review.rated if review.signed_at else ():
        said = (each.statement.text, "" if public.claimant else each.statement.claimant)
        about = " · ".join(map(plain, filter(None, said)))
        yield f"**{_('Rating')}: {plain(str(each.rating))}** · {about}"
    yield plain(public.status_line)
    if review.summary:
        yield from_html(public.text.html("ltr"))
    if cited := [(s.number, s.page, s.quote) for s in public.text.published if s.page]:
        yield "\n".join(
            f"{number}. {_source(page)}{words and f': {plain(words)}'}"
            for number, page, words in cited
        )
    for place in public.appearances:
        facts = (place.speaker, str(place.date or ""), place.url, place.archive_url)
        yield f"{_('Where the claim appeared')}: {', '.join(map(plain, filter(None, facts)))}"
    yield f"{_('Request for comment')}: {review.get_reply_status_display()}"
    if review.reply:
        yield f"> {plain(review.reply)}"
    for version in public.versions[1:]:
        day = timezone.localdate(version.created_at)
        yield f"*{_('Correction')}, {day}:* {plain(version.correction_note)}"


def _evidence(claim: ClaimResult) -> Iterator[str]:
    yield f"## {plain(statement_of(claim.stored).text)}"
    yield f"{_('Suggested verdict')}: {headline(claim)}. {plain(' '.join(explanation(claim)))}"
    if statement_of(claim.stored).text != claim.stored.text:
        yield f"{_('Taken from')}: {plain(claim.stored.text)}"
    if parts := claim.parts:
        yield "\n".join(f"- {VERDICTS[p.verdict.label]}: {plain(p.text)}" for p, _quote in parts)
    for cited in claim.quotes:
        yield f"> {plain(cited.text)}"
        if shown := working(cited.passage, cited.page, claim):
            yield plain(shown)
        yield f"{STANCES[cited.origin.stance]}: {_source(cited.page.stored)}"
    if further := further_reading(claim):
        yield f"### {_('Other useful pages')}"
        yield "\n".join(f"- {_source(page.stored)}" for page in further)


def _source(page: StoredPage) -> str:
    title = plain(page.title or page.url) or "—"
    if url := web_address(page):
        title = link(title, url)
    parts = [title, plain(page.author), str(page.published or "")]
    if page.fetched_at:
        parts.append(_("read on %(date)s") % {"date": timezone.localdate(page.fetched_at)})
    if page.from_pixels:
        parts.append(_("read from an image or a scan"))
    return ", ".join(filter(None, parts))
