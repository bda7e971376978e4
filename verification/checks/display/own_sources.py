"""Does the page that a sentence links to say what the sentence says?"""

from dataclasses import dataclass
from enum import StrEnum

from django.utils.translation import gettext_lazy as _

from verification.checks.display.results import ClaimResult, PageResult
from verification.engine.evidence.findings import Passage, PassageNote, Stance
from verification.engine.retrieval.results import LINKED

_SECOND_HAND = (PassageNote.CLAIMANT, PassageNote.REPORTED, PassageNote.ALLEGED)


class LinkFinding(StrEnum):
    """The gravest first."""

    SAYS_OTHERWISE = "says_otherwise"
    OTHER_FIGURE = "other_figure"
    NOT_FOUND = "not_found"
    UNREAD = "unread"
    SECOND_HAND = "second_hand"
    SAYS_PART = "says_part"
    SAYS_IT = "says_it"


_WORDS = {
    LinkFinding.SAYS_OTHERWISE: (_("Its link says otherwise"), "bad"),
    LinkFinding.OTHER_FIGURE: (_("Its link gives another figure"), "warn"),
    LinkFinding.NOT_FOUND: (_("Not found at its link"), "warn"),
    LinkFinding.UNREAD: (_("Its link could not be read"), "warn"),
    LinkFinding.SECOND_HAND: (_("Its link gives it as someone’s word"), "warn"),
    LinkFinding.SAYS_PART: (_("Its link says part of it"), "warn"),
    LinkFinding.SAYS_IT: (_("Its link says it"), "good"),
}


@dataclass(frozen=True)
class OwnSource:
    page: PageResult
    finding: LinkFinding
    passage: Passage | None = None  # the one that shows it, or that comes closest

    @property
    def words(self) -> str:
        return str(_WORDS[self.finding][0])

    @property
    def tone(self) -> str:
        return _WORDS[self.finding][1]


def own_sources(claim: ClaimResult) -> list[OwnSource]:
    """A person's correction of a stance counts here too. A page that is set aside does not."""
    if not claim.verdict:
        return []
    pages = (p for p in claim.pages if p.stored.provider == LINKED and not p.is_set_aside)
    found = (_source(page, len(claim.verdict.parts)) for page in pages)
    return sorted(found, key=lambda source: list(LinkFinding).index(source.finding))


def _source(page: PageResult, parts: int) -> OwnSource:
    if not (page.stored.is_read and page.ranked):
        return OwnSource(page, LinkFinding.UNREAD)
    passages = page.ranked.passages
    if against := [p for p in passages if p.stance is Stance.REFUTES]:
        return OwnSource(page, LinkFinding.SAYS_OTHERWISE, against[0])
    if backing := [p for p in passages if p.stance is Stance.SUPPORTS]:
        is_whole = len({passage.part for passage in backing}) >= parts
        return OwnSource(
            page, LinkFinding.SAYS_IT if is_whole else LinkFinding.SAYS_PART, backing[0]
        )
    if differing := [p for p in passages if p.mismatch]:
        return OwnSource(page, LinkFinding.OTHER_FIGURE, differing[0])
    if repeating := [p for p in passages if p.note in _SECOND_HAND]:
        return OwnSource(page, LinkFinding.SECOND_HAND, repeating[0])
    return OwnSource(page, LinkFinding.NOT_FOUND, passages[0] if passages else None)
