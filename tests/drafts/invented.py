"""Reads an invented text as a check would."""

from datetime import date
from types import SimpleNamespace

from verification.engine.drafts.draft import Draft
from verification.engine.drafts.pasted import pasted_article
from verification.engine.drafts.reading import read_text

TODAY = date(2025, 3, 14)


def read(text, tools, language="en", claimant=""):
    article = pasted_article(text) if isinstance(text, str) else text
    outline, ticked = read_text(article, language, tools)
    draft = Draft(article, outline, language, claimant, today=TODAY)
    return SimpleNamespace(
        draft=draft,
        offered=[draft.words((one.start, one.end)) for one in outline.statements],
        ticked=[draft.words((one.start, one.end)) for one in ticked],
        wordings=[draft.wording(one) for one in outline.statements],
        said=[(draft.speaker_at(s.start), draft.second_at(s.start)) for s in outline.statements],
    )
