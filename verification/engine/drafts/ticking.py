"""The statements that are ticked beforehand."""

import re
from collections.abc import Mapping

from verification.engine.claims.cues import cue
from verification.engine.claims.kinds import uncheckable
from verification.engine.drafts.draft import Draft
from verification.engine.drafts.outline import Sign, Statement
from verification.engine.drafts.references import needs_person
from verification.engine.drafts.statements import Sentence
from verification.engine.text.normalise import normalise
from verification.engine.text.words import keywords

FEWEST, MOST = 3, 10  # and between them, a quarter of the statements
_FEWEST_KEYWORDS = 3
_MOST_WORDS = 70
_WORTHWHILE = 0.08  # the worth that any but the first needs
_LINKED = 2  # for a figure that its own source can settle
_COLOUR = 0.4  # for a headline or a scene, which would otherwise be ticked for coming first
_LIKELY = 0.4  # the chance from which a sentence is more than that
_REPEATS = 0.6  # the share of the shorter statement's keywords


def likeliest(offered: Mapping[Statement, Sentence], draft: Draft) -> list[Statement]:
    """Those of a fetched page are checked unseen, so none rests on a guess at whom "he" means."""
    language, is_spoken = draft.language, bool(draft.outline.turns or draft.article.times)
    stems = {one: frozenset(keywords(said.text, language)) for one, said in offered.items()}
    subject = frozenset[str]().union(*list(stems.values())[:2])
    worth = {
        one: said.chance**0.5
        * (1 if is_spoken else _prominence(place, len(stems[one] & subject)))
        * _independence(said, language, is_spoken)
        * (_COLOUR if _is_colour(said) else 1)
        * (_LINKED if Sign.FIGURE in one.signs and draft.links((one.start, one.end)) else 1)
        for place, (one, said) in enumerate(offered.items())
        if not (one.confidential or one.person) and len(stems[one]) >= _FEWEST_KEYWORDS
    }
    limit, ticked = min(max(len(offered) // 4, FEWEST), MOST), list[Statement]()
    for one in sorted(worth, key=lambda one: -worth[one]):
        if len(ticked) >= limit or (ticked and worth[one] < _WORTHWHILE):
            break
        is_new = not any(
            _repeats(stems[one], stems[earlier])
            and not _figures_differ(offered[one], offered[earlier])
            for earlier in ticked
        )
        if is_new and _is_claim(offered[one].text, language) and not draft.lacks_person(one):
            ticked.append(one)
    return sorted(ticked, key=lambda one: one.start)


def _is_claim(text: str, language: str) -> bool:
    plain = normalise(text)
    return (
        len(plain.split()) <= _MOST_WORDS
        and not plain.rstrip("\"')").endswith((":", ";", "?"))
        and not cue("teases", language).match(plain)
        and not uncheckable(text, language)
    )


def _is_colour(sentence: Sentence) -> bool:
    is_definite = {Sign.FIGURE, Sign.DATE, Sign.QUOTE, Sign.CAUSE}.intersection(sentence.signs)
    return not is_definite and sentence.chance < _LIKELY


def _prominence(place: int, words_of_subject: int) -> float:
    """News puts its main claim first, and background that shares no word with it last."""
    return (0.4 + 0.6 / (1 + place / 3)) * (0.6 + 0.4 * min(words_of_subject, 3) / 3)


def _independence(sentence: Sentence, language: str, is_spoken: bool) -> float:
    """A sentence with a name or a figure can be searched for, and "It cost more" cannot."""
    opening = normalise(sentence.text).lstrip("\"'(")
    is_own = is_spoken and cue("post.personal", language).match(opening)
    refers = not sentence.names and (
        cue("post.refers_back", language).search(opening) or needs_person(opening, language)
    )
    leans = (refers or cue("leans", language).match(opening)) and not is_own
    has_figure = Sign.FIGURE in sentence.signs
    return (0.4 if leans else 1) * (1 if sentence.names else 0.7) * (1 if has_figure else 0.7)


def _figures_differ(one: Sentence, other: Sentence) -> bool:
    """ "Rents fell by 3% last year" shares most of its words with "Fares fell by 8% last year"."""
    own, others = ({*re.findall(r"\d+", normalise(each.text))} for each in (one, other))
    return bool(own - others and others - own)


def _repeats(one: frozenset[str], other: frozenset[str]) -> bool:
    return len(one & other) >= _REPEATS * min(len(one), len(other))
