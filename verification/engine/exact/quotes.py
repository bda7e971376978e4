"""Whether a page has the words that a claim quotes, and from the same speaker."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from verification.engine.claims.speech import attribution
from verification.engine.exact.claimed_speaker import (
    claimed_person,
    claimed_speaker,
    compare_speakers,
)
from verification.engine.exact.findings import Finding, Kind, Outcome, Span, Working
from verification.engine.exact.setting import ClaimOnPage
from verification.engine.exact.speakers import QUOTATION, Narration
from verification.engine.exact.wording import Wording, cue, terms_of
from verification.engine.text.normalise import normalise
from verification.engine.text.terms import at, lexicon
from verification.engine.text.words import keywords

_ELLIPSIS = re.compile(r"\.\s?\.|…")
_INTERRUPTION = re.compile(r'[^"“”«»]{0,15}["“”»][^"“”«»]+["“”«][^"“”«»]{0,15}')  # ," she said. "
_FEWEST_WORDS = 3
_ONE_PERSONS = 6  # words; anybody might also have said something shorter
_LONGEST_GAP = 40  # words left out at an ellipsis, or taken up by "she said"
_TURNING = 6  # terms before the words in which they may be denied
_OWN_WORDS = 2  # of the claim's account of the occasion, which the page need not have
_TRIED = 6  # sentences


class _Word(NamedTuple):
    stem: str
    span: Span  # with the negation before it
    negated: bool
    denied: bool = False  # a negation follows it, as in Urdu


@dataclass(frozen=True)
class Quote:
    """The terms of a claim that are the words, and those that say who spoke and where."""

    words: range
    frame: tuple[int, ...]


def read_quote(claim: Wording) -> Quote | None:
    marks = max((m.span() for m in QUOTATION.finditer(claim.text)), key=_length, default=(0, 0))
    quote = _quote(claim, marks, marked=True)
    if not quote and (parts := attribution(claim.text, claim.language)):
        start = claim.text.find(parts.content)
        quote = _quote(claim, (start, start + len(parts.content)), marked=False)
    return quote


def _length(span: Span) -> int:
    return span[1] - span[0]


def _quote(claim: Wording, span: Span, *, marked: bool) -> Quote | None:
    inside = [i for i in claim.all if span[0] <= claim.terms[i].start < span[1]]
    said = claim.text[span[0] : span[1]].split()
    if not inside or len(said) < (_FEWEST_WORDS if marked else _ONE_PERSONS):
        return None
    terms = range(inside[0], inside[-1] + 1)
    frame = tuple(index for index in claim.all if index not in terms)
    speaks = any(found[0] in frame for found in claim.find("speech") + claim.find("citing"))
    signed = any(claim.terms[i].word in ":-~" for i in frame if i in (terms[0] - 1, terms.stop))
    is_title = sum(word.istitle() for word in said) > 0.6 * len(said)
    unnamed = [index for index in frame if not claim.written(range(index, index + 1)).istitle()]
    denied = claim.tagged("negation", [*frame[:1], *unnamed]) or any(
        f[0] in frame for f in claim.find("denying")
    )
    if is_title or denied or not (speaks or signed) or not claim.subject(frame):
        return None
    return Quote(terms, frame) if len(_words(claim, terms)) >= 3 else None


def check_quote(case: ClaimOnPage, quote: Quote) -> Finding | None:
    """A page may give the same words twice. It is enough that it once gives them to the speaker."""
    findings = [found for match in _matches(case, quote) if (found := _judge(case, quote, *match))]
    order = [Kind.DOUBTED, Kind.SAID_BY, Kind.OTHER_WORDS, Kind.SAID_BY_ANOTHER]
    return min(findings, key=lambda found: order.index(found.working.kind), default=None)


def _words(wording: Wording, terms: range) -> list[_Word]:
    """The words that a quotation may not change. Articles and the like come and go."""
    weighty = {index for found in wording.find("weighty") for index in found}
    found: list[_Word] = []
    negation: list[int] = []
    for index in terms:
        term = wording.terms[index]
        if "negation" in term.tags:
            negation = [index]
            if found and wording.terms[index - 1].word.isalnum():
                found[-1] = found[-1]._replace(denied=True)
            continue
        for stem in keywords(term.word, wording.language) or [term.word] * (index in weighty):
            span = wording.span(range(min([*negation, index]), index + 1))
            found.append(_Word(stem, span, bool(negation)))
            negation = []
        negation *= term.word not in '.!?"'
    return found


def _matches(case: ClaimOnPage, quote: Quote) -> Iterator[tuple[Span, bool]]:
    """Each place where the page has the words, and whether it has the same negations in them."""
    page, text = case.page, case.claim.written(quote.words)
    ours, seen = _words(case.claim, quote.words), set()
    reach = 1 + len(re.findall(r"[.!?؟۔…]", text))
    for index in page.closest(text, _TRIED):
        near = page.wording(page.stretch(index - reach, index + reach))
        theirs = _words(near, near.all)
        for start in (place for place, word in enumerate(theirs) if _alike(ours[0], word)):
            if theirs[start].span not in seen and (match := _align(case, ours, theirs[start:])):
                seen.add(theirs[start].span)
                yield match


def _align(case: ClaimOnPage, ours: list[_Word], theirs: list[_Word]) -> tuple[Span, bool] | None:
    """The match that starts with the page's first word here, if there is one."""
    place, spare, same = 0, len(ours) // 8, ours[0].negated == theirs[0].negated
    for previous, word in pairwise(ours):
        ahead = theirs[place + 1 : place + _LONGEST_GAP]
        gap = next((gap for gap, other in enumerate(ahead) if _alike(word, other)), None)
        if gap is None:
            return None
        elided = _ELLIPSIS.search(case.claim.text, previous.span[1], word.span[0])
        interrupted = _INTERRUPTION.fullmatch(
            case.page.text, theirs[place].span[1], ahead[gap].span[0]
        )
        spare -= 0 if elided or interrupted else gap
        same = same and word.negated == ahead[gap].negated
        place += gap + 1
    if lexicon(case.page.language).postpositions or ours[-1].denied:
        same = same and ours[-1].denied == theirs[place].denied
    return ((theirs[0].span[0], theirs[place].span[1]), same) if spare >= 0 else None


def _alike(a: _Word, b: _Word) -> bool:
    """The same word, or another spelling of it."""
    if a.stem == b.stem or a.stem[:3] != b.stem[:3] or not (a.stem + b.stem).isalpha():
        return a.stem == b.stem
    return SequenceMatcher(None, a.stem, b.stem).ratio() >= 0.88


def _judge(case: ClaimOnPage, quote: Quote, said: Span, same_words: bool) -> Finding | None:
    page = case.page
    first, last = page.sentence_at(said[0]), page.sentence_at(said[1] - 1)
    narration = Narration(page, said, case.names_model)
    spans = [page.stretch(first, last)]

    def finding(outcome: Outcome, kind: Kind, operand: Span, *more: Span) -> Finding:
        apart = [span for span in more if not spans[0][0] <= span[0] < spans[0][1]]
        return Finding(outcome, tuple(sorted(spans + apart)), Working(kind, (operand,), None, name))

    terms = claimed_speaker(case.claim, quote.frame)
    person = claimed_person(case, terms, said)
    name = (person.start, person.end) if person else None
    if doubt := _doubt(case, narration.wording(first - 1, last + 1)):
        sentence = page.sentences[page.sentence_at(doubt[0])]
        return finding(Outcome.UNSETTLED, Kind.DOUBTED, doubt, sentence)
    speaker = narration.speaker()
    if speaker is None or not _is_reported(case, spans[0], quoted=narration.quoted):
        return None
    outcome = compare_speakers(case, terms, person, speaker)
    is_theirs = outcome is Outcome.CONFIRMS
    if (turn := _turned(case, said)) or not same_words:
        outcome = Outcome.CONTRADICTS if is_theirs and not turn else Outcome.UNSETTLED
        return finding(outcome, Kind.OTHER_WORDS, ((turn or said)[0], said[1]), speaker.sentence)
    occasion = _occasion(case, quote)
    share = max(0.5, 1 - _OWN_WORDS / max(len(case.claim.subject(occasion)), 1))
    framed = _rest_of_sentence(case, quote, terms) <= page.wording(spans[0]).subject()
    if is_theirs and framed and case.is_borne_out(occasion, spans, share):
        return finding(Outcome.CONFIRMS, Kind.SAID_BY, speaker.span, speaker.sentence)
    if is_theirs or outcome is None:
        return None
    is_short = len(case.claim.written(quote.words).split()) < _ONE_PERSONS
    if is_short or narration.wording(first - 1, last).find("borrowing"):
        outcome = Outcome.UNSETTLED
    return finding(outcome, Kind.SAID_BY_ANOTHER, speaker.span, speaker.sentence)


def _is_reported(case: ClaimOnPage, span: Span, *, quoted: bool) -> bool:
    """A question reports nothing. Without any punctuation, nothing shows where speech begins."""
    text = case.page.text[span[0] : span[1]]
    asks = text.endswith(("?", "؟")) or cue("asking", case.page.language).match(normalise(text))
    return not asks and (quoted or case.page.is_statement(span))


def _doubt(case: ClaimOnPage, near: Wording) -> Span | None:
    """Words nearby that pass the quote off as hearsay, or words anywhere that disown a quote."""
    if found := near.find("hearsay") + near.find("disowning"):
        return near.span(found[0])
    page, disowning = case.page, cue("disowning", case.page.language)
    for span, plain in zip(page.sentences, page.plain, strict=True):
        if disowning.search(plain) and (found := (there := page.wording(span)).find("disowning")):
            return there.span(found[0])
    return None


def _turned(case: ClaimOnPage, said: Span) -> Span | None:
    """What comes before the words in their own clause and reverses them: "I don't think"."""
    start = case.page.sentences[case.page.sentence_at(said[0])][0]
    clause = re.split(r'[,،;:"“”«»‘]', case.page.text[start : said[0]])[-1]
    before = case.page.wording((said[0] - len(clause), said[0]))
    last = before.all[-_TURNING:]
    turns = before.tagged("negation", last) + [found[0] for found in before.find("denying", last)]
    if turns:
        return before.span(range(min(turns), len(before.terms)))
    return None


def _rest_of_sentence(case: ClaimOnPage, quote: Quote, speaker: list[int]) -> frozenset[str]:
    """If the words only finish a sentence that the claim puts in the speaker's mouth, the rest of
    that sentence: "the new tax" in `Ruiz said the new tax is "a theft from the poor"`."""
    claim, before = case.claim, quote.words.start - 1
    cues = (found for name in ("speech", "after_speaker") for found in claim.find(name))
    introduced = before in speaker or any(before in found for found in cues)
    opening = claim.written(quote.words).lstrip("\"'“‘«")[:1]
    if introduced or opening.isupper() or not at(claim.terms, before).word.isalpha():
        return frozenset()
    return claim.subject(index for index in _occasion(case, quote) if index not in speaker)


def _occasion(case: ClaimOnPage, quote: Quote) -> list[int]:
    cues = (case.claim.find(name) for name in ("speech", "citing", "aside"))
    spent = {index for found in cues for terms in found for index in terms}
    dates = {index for figure in case.claim.figures for index in terms_of(figure)}
    return [index for index in quote.frame if index in dates or index not in spent]
