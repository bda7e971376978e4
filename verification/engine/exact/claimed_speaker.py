"""Whom a claim gives some words to, and whether that is the page's speaker."""

from collections.abc import Sequence
from dataclasses import replace

from verification.engine.exact.findings import Outcome, Span
from verification.engine.exact.setting import ClaimOnPage
from verification.engine.exact.speakers import Speaker, is_full
from verification.engine.exact.wording import Wording, countries, covered, cue
from verification.engine.text.names.gazetteer import cue_of
from verification.engine.text.names.mentions import Name, missing_names
from verification.engine.text.names.tagger import find_names
from verification.engine.text.normalise import normalise
from verification.engine.text.words import words

_DESCRIBED = 0.6  # of the words with which the claim describes its speaker


def claimed_speaker(claim: Wording, frame: Sequence[int]) -> list[int]:
    """The terms around a quote that say who spoke: those before the verb, or else after it."""
    verb = next((v for v in claim.find("speech") + claim.find("citing") if v[0] in frame), range(0))
    stops = [found[0] for found in claim.find("after_speaker") if found[0] >= verb.stop]
    stop = min((index for index in stops if index in frame), default=len(claim.terms))
    choices = (range(verb.start), range(verb.stop, stop), range(verb.stop, len(claim.terms)))
    found = ([index for index in frame if index in terms] for terms in choices)
    return next((terms for terms in found if claim.subject(terms)), [])


def claimed_person(case: ClaimOnPage, terms: list[int], near: Span) -> Name | None:
    """A claim's wording may mislead the tagger, so a name is also tried alone and on the page."""
    names = case.names_in(terms)
    if person := next((name for name in names if name.kind == "PER"), None):
        return person
    alone = "\n".join([case.page.setting([near]), *(name.text for name in names)])
    known = find_names(alone, case.page.language, case.names_model)
    people = {normalise(name.text) for name in known if name.kind == "PER" and is_full(name)}
    return next((name for name in names if normalise(name.text) in people), None)


def compare_speakers(
    case: ClaimOnPage, terms: list[int], person: Name | None, speaker: Speaker
) -> Outcome | None:
    """How the page's speaker bears on the claim's. None if they may be one under two names."""
    if person and speaker.people:
        return _by_name(person, speaker)
    claim, language = case.claim, case.page.language
    description = f"{speaker.phrase}\n{speaker.introduction}"
    ours, theirs = claim.subject(terms), Wording(description, language).subject()
    lands = countries(" ".join(claim.terms[index].word for index in terms), language)
    if lands and (other := countries(description, language)) and not lands & other:
        return Outcome.CONTRADICTS
    shortened = theirs <= ours and (person or len(theirs) > 1)
    fits = ours and (covered(ours, theirs) > _DESCRIBED or shortened)
    if fits and not missing_names(case.names_in(terms), description, language):
        # A minister's lawyer is not the minister.
        related = cue("relation", language).search(normalise(speaker.phrase))
        is_open = len(speaker.people) > 1 or (related and not claim.find("relation"))
        return None if is_open else Outcome.CONFIRMS
    titled = _is_titled(speaker, language)
    return Outcome.UNSETTLED if (speaker.people or titled) and not ours & theirs else None


def _by_name(person: Name, speaker: Speaker) -> Outcome | None:
    if any(_is_part(person, other) or _is_part(other, person) for other in speaker.people):
        return Outcome.CONFIRMS if len(speaker.people) == 1 else None
    surname = replace(person, text=person.text.split()[-1])
    if not missing_names(
        [surname], f"{speaker.narration}\n{speaker.introduction}", person.language
    ):
        return None
    # A lone word that the tagger took for a name may be the claimed speaker's party or firm.
    is_person = any(map(is_full, speaker.people)) or _is_titled(speaker, person.language)
    return Outcome.CONTRADICTS if is_person else Outcome.UNSETTLED


def _is_titled(speaker: Speaker, language: str) -> bool:
    return any(cue_of(word, language) == "title" for word in words(speaker.phrase))


def _is_part(name: Name, of: Name) -> bool:
    parts = [replace(name, text=word) for word in name.text.split()]
    return not missing_names(parts, of.text, of.language)
