"""Where a text disagrees with itself, in its own words."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

from verification.engine.drafts.draft import Draft
from verification.engine.drafts.outline import Clashing, Span

_CONTEXT = 70  # characters on each side
_WORDS = {
    Clashing.FIGURES: _("These may be two figures for one thing"),
    Clashing.SPELLINGS: _("These may be two spellings of one name"),
}


@dataclass(frozen=True)
class Place:
    start: int | None  # None in the title, which the text does not hold
    before: str
    words: str
    after: str


@dataclass(frozen=True)
class ShownClash:
    kind: Clashing
    places: tuple[Place, Place]

    @property
    def words(self) -> str:
        return str(_WORDS[self.kind])


def clashes_of(draft: Draft) -> list[ShownClash]:
    text, title = draft.article.text, draft.article.title
    return [
        ShownClash(
            clash.kind,
            (
                _place(title, clash.first, None)
                if clash.in_title
                else _place(text, clash.first, clash.first[0]),
                _place(text, clash.second, clash.second[0]),
            ),
        )
        for clash in draft.outline.clashes
    ]


def _place(text: str, span: Span, start: int | None) -> Place:
    before = text[: span[0]].rpartition("\n")[2]
    after = text[span[1] :].partition("\n")[0]
    if len(before) > _CONTEXT:
        before = f"… {before[-_CONTEXT:].partition(' ')[2]}"
    if len(after) > _CONTEXT:
        after = f"{after[:_CONTEXT].rpartition(' ')[0]} …"
    return Place(start, before, text[slice(*span)], after)
