"""Claims that no page of text can settle. When in doubt, a claim is checkable."""

import re

from verification.engine.claims.claim import Uncheckable
from verification.engine.claims.cues import cue
from verification.engine.claims.questions import is_question
from verification.engine.claims.speech import attribution
from verification.engine.images.doubts import doubtful_figures
from verification.engine.text.normalise import normalise
from verification.engine.text.quantities.figures import find_figures
from verification.engine.text.sentences import split_sentences

__all__ = ["attribution", "uncheckable"]

_MOST_WORDS = 25  # a longer sentence nearly always holds something to check as well
_OPENING = 5  # words
_SHOWN_WITHIN = 12
_SOURCE = re.compile(r"^([^,،]+)[,،](?: \S+){1,4}$")  # as in "…, a poll shows"


def uncheckable(text: str, language: str) -> Uncheckable | None:
    """Why the claim cannot be checked, if so. That somebody *said* an opinion can be."""
    plain = normalise(text[:2000])
    if doubtful_figures(text):
        return Uncheckable.DOUBTFUL_FIGURE
    if is_question(text, language) and len(split_sentences(text, language)) == 1:
        return Uncheckable.QUESTION
    if _is_about_media(plain, language):
        return Uncheckable.MEDIA
    if len(plain.split()) > _MOST_WORDS or len(split_sentences(text, language)) != 1:
        return None
    if attribution(text, language):
        return None

    def has(name: str) -> bool:
        return bool(cue(name, language).search(plain))

    if has("future") and not has("planned") and (has("outcome") or (has("trend") and has("later"))):
        return Uncheckable.PREDICTION
    if (has("view") or has("praise")) and not has("measured") and not find_figures(text, language):
        return Uncheckable.OPINION
    return None


def _is_about_media(plain: str, language: str) -> bool:
    """Whether it opens with a photo or video, and points at it or says what it shows."""
    media = cue("media", language).search(plain)
    if media is None:
        return False
    before, after = plain[: media.start()].split(), _SOURCE.sub(r"\1", plain[media.end() :]).split()
    if len(before) > _OPENING or ":" in plain[: media.end() + 1]:  # "Video: ..." is a headline
        return False
    pointed_at = cue("this", language).search(" ".join(before[-2:]))
    around = " ".join([*before[-2:], *after[:_SHOWN_WITHIN]])
    return bool(pointed_at or cue("shows", language).search(around))
