"""The main claims of an article."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from verification.engine.claims.checkworthy import CheckworthyRecord, CheckworthyTask
from verification.engine.claims.cues import cue
from verification.engine.claims.kinds import uncheckable
from verification.engine.learning.training import predict
from verification.engine.text.names.tagger import find_names
from verification.engine.text.normalise import normalise
from verification.engine.text.sentences import split_sentences
from verification.engine.text.words import keywords
from verification.engine.tools import Tools

_OPENING = 25  # sentences that are all considered; after them, only those with a figure
_MOST_CANDIDATES = 40  # each costs a pass of the encoder
_FEWEST_KEYWORDS = 3
_FEWEST_WORDS = 4
_MOST_WORDS = 70
_WORTHWHILE = 0.08  # the worth that a second or third claim needs
_REPEATS = 0.6  # the share of the shorter claim's keywords
_DATELINE = re.compile(
    r"^[^.!?\d]{0,50}\([^()]{2,25}\) ?[-–—:] ?|^[A-Z][A-Z ,.]{2,30} [-–—] |^[-•*] |^\([A-Z]+\) ?"
)
_SITE_NAME = re.compile(r" [|–—-] (?:\S+ ?){1,4}$")


@dataclass(frozen=True)
class _Candidate:
    text: str
    position: int  # the headline's is zero
    keywords: frozenset[str]


def pick_claims(title: str, text: str, language: str, tools: Tools, limit: int = 3) -> list[str]:
    """Up to `limit` different sentences that can be checked on their own, the best first."""
    candidates = list(islice(_candidates(title, text, language), _MOST_CANDIDATES))
    records = [CheckworthyRecord(text=one.text, lang=language) for one in candidates]
    answers = predict(CheckworthyTask(), tools.models["checkworthy"], records, tools)
    subject = frozenset[str]().union(*(one.keywords for one in candidates[:2]))
    worth = {
        one: answer.score**0.5 * _prominence(one, subject) * _independence(one, language, tools)
        for one, (answer,) in zip(candidates, answers, strict=True)
    }
    picked: list[_Candidate] = []
    for one in sorted(candidates, key=lambda one: -worth[one]):
        if len(picked) >= limit or (picked and worth[one] < _WORTHWHILE):
            break
        if not any(_repeats(one, earlier) for earlier in picked):
            picked.append(one)
    return [one.text for one in picked]


def _candidates(title: str, whole: str, language: str) -> Iterator[_Candidate]:
    body = (whole[start:end] for start, end in split_sentences(whole, language))
    headline = [_SITE_NAME.sub("", " ".join(title.split()))] if title else []
    for position, sentence in enumerate([*headline, *body]):
        if position >= _OPENING and not re.search(r"\d", sentence):
            continue
        text = _DATELINE.sub("", sentence)
        found = frozenset(keywords(text, language))
        if len(found) >= _FEWEST_KEYWORDS and _is_claim(text, language):
            yield _Candidate(text, position, found)


def _is_claim(text: str, language: str) -> bool:
    plain = normalise(text)
    return (
        _FEWEST_WORDS <= len(plain.split()) <= _MOST_WORDS
        and not plain.rstrip("\"')").endswith((":", ";", "?"))
        and not cue("teases", language).match(plain)
        and not uncheckable(text, language)
    )


def _prominence(candidate: _Candidate, subject: frozenset[str]) -> float:
    """News puts its main claim first, and background that shares no word with it last."""
    on_subject = min(len(candidate.keywords & subject), 3) / 3
    return (0.4 + 0.6 / (1 + candidate.position / 3)) * (0.6 + 0.4 * on_subject)


def _independence(candidate: _Candidate, language: str, tools: Tools) -> float:
    """A sentence that names someone can be searched for, and "He said it cost more" cannot."""
    leans = cue("leans", language).match(normalise(candidate.text).lstrip("\"'("))
    named = find_names(candidate.text, language, tools.models["entities"])
    return (0.4 if leans else 1) * (1 if named else 0.6)


def _repeats(one: _Candidate, other: _Candidate) -> bool:
    shorter = min(len(one.keywords), len(other.keywords))
    return len(one.keywords & other.keywords) >= _REPEATS * shorter
