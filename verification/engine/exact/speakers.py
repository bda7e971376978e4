"""Whom a page attributes some words to, through "he said", surnames and titles."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from verification.engine.exact.findings import Span
from verification.engine.exact.page_text import PageText
from verification.engine.exact.wording import Wording, countries
from verification.engine.languages import tables
from verification.engine.learning.model import Model
from verification.engine.retrieval.results import OMISSION
from verification.engine.text.names.gazetteer import cue_of, roots
from verification.engine.text.names.mentions import Name
from verification.engine.text.names.tagger import find_names
from verification.engine.text.normalise import normalise
from verification.engine.text.terms import at, lexicon
from verification.engine.text.words import words

# Right-to-left text has its marks either way round, so a mark opens or closes by where it stands.
# A quotation that goes on in the next paragraph is left open.
QUOTATION = re.compile(
    r'«[^«»\n]+»?|(?<![\w.,!?،۔])["“”„](?![.,،۔])[^"“”„\n]+["“”]?'
    r"|(?<![\w.,!?])(?:‘‘|’’|['‘’])(?=\w)[^\n]{8,600}?['‘’]{1,2}(?!\w)"
)
_FIRST_NAME = re.compile(r"[\w,] (\w+) $")
_REMEMBERED = 40  # sentences in which a speaker may have been introduced
_FOLLOWED = 6  # sentences through which "he" is followed back
_LONGEST_PHRASE = 25  # terms
_OPENING = 10  # terms


@dataclass(frozen=True)
class Speaker:
    span: Span  # the full name, or else the words that stand for one
    people: tuple[Name, ...]  # more than one if the page leaves it open which of them spoke
    phrase: str  # how the page refers to the speaker here
    introduction: str  # and where it first gave the name
    narration: str  # all that stands outside quotation marks between there and the words
    sentence: Span  # where the speaker is named


class Narration:
    """What the page says in its own voice around some words: the text with quotations blanked."""

    def __init__(self, page: PageText, said: Span, names_model: Model) -> None:
        self._page, self._model, self._said = page, names_model, said
        # Whoever spoke before a gap in an abridged page is not the "he" after it.
        gap = page.sentence_at(page.text.rfind(f"\n{OMISSION}\n", 0, said[0]) + 1)
        self._first = max(page.sentence_at(said[0]) - _REMEMBERED, gap)
        self._start, end = page.stretch(self._first, page.sentence_at(said[1]) + _FOLLOWED)
        text = page.text[self._start : end]
        quoted = [
            (self._start + m.start(), self._start + m.end()) for m in QUOTATION.finditer(text)
        ]
        around = [span for span in quoted if span[0] < said[1] and said[0] < span[1]]
        self.quoted = bool(around)
        self._whole = (around[0][0], around[-1][1]) if around else said
        for start, end in quoted if around else [*quoted, said]:
            start, end = start - self._start, end - self._start
            text = text[:start] + '"'.ljust(end - start) + text[end:]
        # A full stop after the closing mark ends the report, though the sentence splitter runs on.
        stop = self._whole[1] - self._start
        self._text = text[:stop].ljust(len(text)) if text.startswith(". ", stop) else text

    def wording(self, first: int, last: int) -> Wording:
        start, end = self._page.stretch(max(first, self._first), last)
        text = self._text[start - self._start : end - self._start]
        return Wording(text, self._page.language, start)

    def speaker(self) -> Speaker | None:
        first, last = (self._page.sentence_at(end) for end in (self._whole[0], self._whole[1] - 1))
        wording = self.wording(first, last)
        phrase = self._phrase(wording)
        if phrase is None and (wording.subject() or not self.quoted):
            return None  # the words are mentioned, and not reported
        # A pronoun, or no speaker at all, points back to the last one named.
        for earlier in range(first, max(first - _FOLLOWED, self._first - 1), -1):
            if earlier < first:
                wording = self.wording(earlier, earlier)
                phrase = self._opening(wording) if (own := self._phrase(wording)) is None else own
            if phrase and _identifies(wording, phrase):
                return self._speaker(wording, phrase, self.wording(earlier, last).text)
        return None

    def _phrase(self, wording: Wording) -> range | None:
        """The terms that say who speaks. It is empty where the verb has no subject."""
        verbs = wording.find("speech") + (cited := wording.find("citing"))
        if not verbs:
            return None
        verb = min(verbs, key=lambda v: min(abs(wording.span(v)[0] - end) for end in self._whole))
        marks = [i for i in wording.all if wording.terms[i].word in ('"', ":", ";", "?")]
        stops = marks + [found[0] for found in wording.find("after_speaker") + verbs]
        stop = min([i for i in stops if i >= verb.stop], default=len(wording.terms))
        after = range(verb.stop, min(stop, verb.stop + _LONGEST_PHRASE))
        order = tables(wording.language)["exact"]["word_order"]
        leads = verb in cited or (order == "verb first" and _identifies(wording, after))
        # In "Ruiz said no, and added", the first verb has the subject of both.
        start = max([i + 1 for i in marks if i < verb[0]], default=0)
        before = self._subject(wording, range(start, verb[0]))
        before = range(before.start, min([v[0] for v in verbs if v[0] in before] or [before.stop]))
        if verb not in cited and self._people(wording, before[-3:]):
            leads = leads and bool(self._people(wording, after))
        spoken = any(wording.terms[i].word.isalpha() for i in before)
        return before if order == "verb last" or (spoken and not leads) else after

    def _subject(self, wording: Wording, before: range) -> range:
        """The words before a verb, less an opening such as "Replying to Ruiz," and any "who"."""
        if agents := wording.find("agent", before):  # Urdu marks who acts
            before = range(before.start, agents[-1][0])
        if relative := wording.find("who", before):
            before = range(before.start, relative[0][0])
        for opener in wording.find("opener", before):
            comma = next((i for i in before[:-1] if wording.terms[i].word == ","), None)
            if opener[0] == before.start and comma is not None:
                before = range(comma + 1, before.stop)
        if joins := wording.find("new_clause", before):
            before = range(joins[-1].stop, before.stop)
        return before[-_LONGEST_PHRASE:]

    def _opening(self, wording: Wording) -> range | None:
        """A sentence without a verb of speech may still open with the person whom "he" means."""
        people = self._people(wording, wording.all[:_OPENING])
        return range(people[0][0] + 1) if people else None

    @cached_property
    def _known(self) -> list[Name]:
        """Everybody named so far, with the fullest names first."""
        found = find_names(self._text, self._page.language, self._model)
        people = [
            self._with_first_name(name)
            for name in found
            if name.kind == "PER" and (is_full(name) or not countries(name.text, name.language))
        ]
        return sorted(people, key=lambda name: (not is_full(name), name.start))

    def _with_first_name(self, name: Name) -> Name:
        """The tagger may leave out a first name that it has never met."""
        before = _FIRST_NAME.search(self._text, max(name.start - 30, 0), name.start)
        if is_full(name) or not before or not before[1].istitle():
            return name
        if cue_of(normalise(before[1]), name.language):
            return name
        return replace(name, start=before.start(1), text=self._text[before.start(1) : name.end])

    def _people(self, wording: Wording, phrase: range) -> list[tuple[int, Name]]:
        """Each term that names somebody, with that person's first mention in full."""
        found = []
        for index in phrase:
            start, word = wording.span(range(index, index + 1))[0], wording.terms[index].word
            here = next((n for n in self._known if n.start <= start - self._start < n.end), None)
            if word.isalpha() and not self._page.text[start].islower():
                parts = words(here.text) if here else [word]
                if name := next((n for n in self._known if _ends_with(n, parts)), here):
                    found.append((index, name))
        # The tagger takes many a firm or town for somebody's surname.
        return [one for one in found if is_full(one[1])] or found

    def _introduction(self, name: Name) -> str:
        """The name with the words that go with it: "Mayor Ana Ruiz", "Ana Ruiz, the mayor,"."""
        wording = self.wording(*[self._page.sentence_at(self._start + name.start)] * 2)
        first, stop = (
            sum(wording.offset + term.start < self._start + edge for term in wording.terms)
            for edge in (name.start, name.end)
        )
        ends = [found[0] for found in wording.find("speech") + wording.find("after_speaker")]
        ends += wording.tagged("pause") + [
            i for i, n in self._people(wording, wording.all) if n != name
        ]
        start = max([i + 1 for i in ends if i < first - 1] + [first - _OPENING, 0])
        apposed = at(wording.terms, stop).word == "," or wording.language == "ar"
        end = min([i for i in ends if i > stop] + [stop + _OPENING, len(wording.terms)])
        return wording.written(range(start, end if apposed else stop))

    def _speaker(self, wording: Wording, phrase: range, narration: str) -> Speaker | None:
        owners, mentioned = set(_owners(wording, phrase)), self._people(wording, phrase)
        owning = {name for index, name in mentioned if index in owners}  # Ruiz's lawyer is not Ruiz
        named = [one for one in mentioned if one[1] not in owning]
        if (mentioned and not named) or (named and _is_buried(wording, phrase, named)):
            return None
        kept = [index for index in phrase if wording.terms[index].word.isalnum()]
        if named and named[0][0] - kept[0] < 2 and not wording.tagged("pause", phrase[:2]):
            named = named[:1]  # "Ana Ruiz, who succeeded Tom Vale"
        people = tuple(dict.fromkeys(name for _, name in named)) or self._holders(wording, phrase)
        span, introduction = wording.span(range(kept[0], kept[-1] + 1)), ""
        if len(people) == 1:
            span = (self._start + people[0].start, self._start + people[0].end)
            introduction = self._introduction(people[0])
        sentence = self._page.sentences[self._page.sentence_at(wording.span(phrase)[0])]
        return Speaker(span, people, wording.written(phrase), introduction, narration, sentence)

    def _holders(self, wording: Wording, phrase: range) -> tuple[Name, ...]:
        """Those who were introduced with the title that the phrase gives: "the mayor"."""
        language, title = wording.language, _telling(wording, phrase)
        if not any(cue_of(wording.terms[i].word, language) == "title" for i in phrase):
            return ()
        named = {name.text: name for name in reversed(self._known) if is_full(name)}.values()
        return tuple(
            n for n in named if title <= Wording(self._introduction(n), language).subject()
        )


def _owners(wording: Wording, phrase: range) -> Iterator[int]:
    """Where the name would stand in "Ruiz's lawyer" and in "a lawyer for Mayor Ruiz"."""
    for found in wording.find("owner", phrase):
        if found.start + 1 < found.stop or lexicon(wording.language).postpositions:
            yield found.start - 1
            continue
        for index in wording.all[found.stop :]:
            yield index
            is_title = cue_of(wording.terms[index].word, wording.language) == "title"
            if wording.subject([index]) and not (is_title or wording.is_country(index)):
                break


def _is_buried(wording: Wording, phrase: range, named: list[tuple[int, Name]]) -> bool:
    """A speaker's name opens or ends the phrase, unlike "Speaking beside Ruiz at the port, he"."""
    before, after = range(phrase.start, named[0][0]), range(named[-1][0] + 1, phrase.stop)
    apposed = at(wording.terms, after.start).word == "," == wording.terms[phrase[-1]].word
    return len(_telling(wording, before)) > 2 and bool(_telling(wording, after)) and not apposed


def _telling(wording: Wording, phrase: range) -> frozenset[str]:
    asides = {index for found in wording.find("aside") for index in found}
    return wording.subject(index for index in phrase if index not in asides)


def _identifies(wording: Wording, phrase: range) -> bool:
    return bool(_telling(wording, phrase))


def is_full(name: Name) -> bool:
    return len(name.text.split()) > 1


def _ends_with(name: Name, parts: list[str]) -> bool:
    own = words(name.text)[-len(parts) :]
    return len(own) == len(parts) and all(
        roots(a, name.language) & roots(b, name.language) for a, b in zip(own, parts, strict=True)
    )
