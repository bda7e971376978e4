"""Which sentences of the highlighted passages a citation quotes.

A reader is given whatever may bear on a claim. The public needs only what does.
"""

from collections.abc import Sequence

from verification.engine.claims.claim import Claim
from verification.engine.evidence.cues import Cue, count_cues, is_question
from verification.engine.evidence.findings import Passage, Stance
from verification.engine.text.normalise import normalise
from verification.engine.text.quantities.figures import COUNT, DATE, find_figures
from verification.engine.text.sentences import split_sentences
from verification.engine.text.words import keywords

_COVERED = 0.5  # of the claim's keywords, for a sentence to be about the claim
_RIVAL = 0.8  # of the best sentence's keywords, for another to be as much to the point
_FEWEST_NEW = 3  # keywords, for a sentence to speak of another part of the claim
_DISPUTES: tuple[Cue, ...] = ("denial", "unproven", "rumour", "allegation", "negation")


def to_the_point(passages: Sequence[Passage], claim: Claim) -> list[tuple[int, int]]:
    """Their places on the page. Where cutting could change the sense, nothing is cut."""
    language, asked = claim.language, set(keywords(claim.text, claim.language))
    sentences = {
        (passage.start + start, passage.start + end): passage.text[start:end]
        for passage in passages
        for start, end in split_sentences(passage.text, language)
    }
    shared = {at: asked.intersection(keywords(text, language)) for at, text in sentences.items()}
    best = max(shared.values(), key=len, default=set())
    kept = [
        at
        for at, own in shared.items()
        if len(own) >= _RIVAL * len(best) or len(own - best) >= _FEWEST_NEW
    ]
    later = [text for at, text in sentences.items() if at not in kept and at > min(kept)]
    if (
        len(best) < _COVERED * len(asked)
        or any(passage.working for passage in passages)
        or any(_disputes(text, language) for text in sentences.values())
        or any(_leans(sentences[at], language) for at in kept)
        or any(_may_qualify(text, claim) for text in later)
        or _loses_a_side(passages, kept)
    ):
        return [(passage.start, passage.end) for passage in passages]
    return kept


def _disputes(sentence: str, language: str) -> bool:
    plain = normalise(sentence)
    return is_question(sentence, language) or any(count_cues(c, plain, language) for c in _DISPUTES)


def _leans(sentence: str, language: str) -> bool:
    """It needs the sentence before it, or is somebody's word that another may answer."""
    plain = normalise(sentence)
    opening = " ".join(plain.split()[:1])
    return bool(count_cues("leaning", opening, language) or count_cues("saying", plain, language))


def _may_qualify(sentence: str, claim: Claim) -> bool:
    """As "The sum was later put at 88 million" does, in none of the claim's words."""
    language = claim.language
    asked, given = (
        {figure.dimension for figure in find_figures(text, language) if figure.dimension != DATE}
        for text in (claim.text, sentence)
    )
    has_rival_figure = given & {COUNT, *asked} if asked else any(map(str.isdigit, sentence))
    return bool(has_rival_figure) or _leans(sentence, language)


def _loses_a_side(passages: Sequence[Passage], kept: Sequence[tuple[int, int]]) -> bool:
    quoted = {
        one.stance for one in passages for start, _end in kept if one.start <= start < one.end
    }
    return bool({one.stance for one in passages} - quoted - {Stance.NEUTRAL})
