"""When a page is erased, take its words out of what people wrote on the checks that held it."""

import re
from collections.abc import Collection, Iterable
from itertools import groupby
from uuid import UUID

from verification.audit.models import TrailEntry
from verification.checks.edit.release import retitle
from verification.checks.models import Check, CheckedClaim
from verification.checks.store.scrubbing import NO_WORDS
from verification.engine.retrieval.urls import page_key
from verification.engine.text.normalise import normalise
from verification.engine.text.word_runs import Run, word_runs
from verification.library.earlier import rewrite_summary
from verification.review.models import Appearance, Comment, DraftDecision, FlagDecision, Review

RUN = 5  # words in a row that make a quotation
SHORTEST_RUN = 3  # for a text that is shorter than that
GAP = "[…]"

# With its diacritics, and without Markdown's underscores and the keys of citations.
_WORD = re.compile(
    r"(?<!\[@)(?<!\[@[a-z])[^\W_](?:[^\W_]|[\u0300-\u036f\u064b-\u065f\u0670\u200c])*"
)
# It ends where a Markdown link's text does, and before a citation's marker.
_LINK = re.compile(
    r"(?:https?://|\b[\w.-]{1,200}\.\w{2,20}/)(?:(?!\]\(|\[@)[^\s<>\"“”«»])*[\w/]", re.I
)
# The keys of payloads that repeat such writing.
_WRITTEN = ("note", "reason", "headline", "summary", "reply", "speaker", "url", "archive_url")


class Quotations:
    """Finds runs of words from some texts, whatever their case, accents and punctuation."""

    def __init__(
        self, texts: Iterable[str], apart_from: Iterable[str] = (), addresses: Collection[str] = ()
    ) -> None:
        self._addresses = addresses  # as `page_key` spells them
        self._runs: set[Run] = set()
        for words in map(_words, texts):
            self._runs.update(word_runs(words, min(max(len(words), SHORTEST_RUN), RUN)))
        for words in map(_words, apart_from):
            for length in range(SHORTEST_RUN, RUN + 1):
                self._runs.difference_update(word_runs(words, length))

    def redact(self, text: str) -> str:
        text = _LINK.sub(
            lambda link: GAP if page_key(link[0].replace("\\", "")) in self._addresses else link[0],
            text,
        )
        spans, words = [match.span() for match in _WORD.finditer(text)], _words(text)
        quoted = {
            at
            for length in range(SHORTEST_RUN, RUN + 1)
            for first, run in enumerate(word_runs(words, length))
            if run in self._runs
            for at in range(first, first + length)
        }
        parts, done = [], 0
        for is_quoted, group in groupby(range(len(spans)), quoted.__contains__):
            if is_quoted:
                stretch = list(group)
                parts.append(text[done : spans[stretch[0]][0]])
                done = spans[stretch[-1]][1]
        return GAP.join([*parts, text[done:]])


def with_later_versions(check_ids: Iterable[UUID]) -> set[UUID]:
    """A correction starts from the signed write-up, whether or not it still holds the page."""
    checks = set(check_ids)
    while (
        later := {*Check.objects.filter(corrects__in=checks).values_list("pk", flat=True)} - checks
    ):
        checks |= later
    return checks


def appearances_at(addresses: Collection[str]) -> dict[int, UUID]:
    """With their checks. A check can name a page as an appearance without holding it."""
    rows = Appearance.objects.values_list("pk", "in_check", "url", "archive_url")
    return {
        pk: check_id
        for pk, check_id, *urls in rows.iterator()
        if any(url and page_key(url) in addresses for url in urls)
    }


def redact_quotations(
    checks: Collection[UUID], texts: Iterable[str], addresses: Collection[str]
) -> tuple[int, list[int]]:
    """How many texts lost words, and the trail's entries whose payloads hold those words too."""
    # Pages repeat a claim, and a summary that states it quotes none of them.
    claims = CheckedClaim.with_retired.filter(in_check__in=checks).values_list("text", flat=True)
    redact, changed = Quotations(texts, claims, addresses).redact, 0
    for rows, field in (
        (Comment.objects.filter(in_check__in=checks), "text"),
        (Appearance.objects.filter(in_check__in=checks), "speaker"),
        (Review.objects.filter(in_check__in=checks), "headline"),
        (Review.objects.filter(in_check__in=checks), "summary"),
        (Review.objects.filter(in_check__in=checks), "reply"),
        (FlagDecision.objects.filter(flag__in_check__in=checks), "reason"),
        (DraftDecision.objects.filter(in_check__in=checks), "reason"),
        (Check.objects.filter(pk__in=checks), "correction_note"),
    ):
        for pk, text in list(rows.values_list("pk", field)):
            if (redacted := redact(text)) != text:
                changed += rows.filter(pk=pk).update(**{field: redacted})
    for review in Review.objects.filter(in_check__in=checks):
        names = {label: redact(name) for label, name in review.speakers.items()}
        if names != review.speakers:
            changed += Review.objects.filter(pk=review.pk).update(speakers=names)
    for check in Check.objects.filter(pk__in=checks):
        if check.search_text != NO_WORDS:
            retitle(check)  # a search must not find what the headline has lost
        rewrite_summary(check.first_version().pk, redact)
    entries = TrailEntry.objects.filter(check_id__in=checks).exclude(actor=None)
    return changed, [
        entry.number
        for entry in entries.select_related("payload")
        if any(
            redact(text) != text for key, text in (entry.details or {}).items() if key in _WRITTEN
        )
    ]


def _words(text: str) -> list[str]:
    return [normalise(word) for word in _WORD.findall(text)]
