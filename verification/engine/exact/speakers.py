"""Whom a page attributes some words to, through "he said", surnames and titles."""

import re
from dataclasses import dataclass
from functools import cached_property

from verification.engine.exact.findings import Span
from verification.engine.exact.page import PageText
from verification.engine.exact.wording import Wording
from verification.engine.languages import tables
from verification.engine.learning.model import Model
from verification.engine.text.names.gazetteer import cue_of, roots
from verification.engine.text.names.mentions import Name
from verification.engine.text.names.tagger import find_names
from verification.engine.text.words import words

# Right-to-left text has its marks either way round, so a mark opens or closes by where it stands.
# A quotation that goes on in the next paragraph is left open.
QUOTATION = re.compile(
    r'«[^«»\n]+»?|(?<![\w.,!?،۔])["“”„](?![.,،۔])[^"“”„\n]+["“”]?'
    r"|(?<![\w.,!?])(?:‘‘|’’|['‘’])(?=\w)[^\n]{8,600}?['‘’]{1,2}(?!\w)"
)
_REMEMBERED = 40  # sentences in which a speaker may have been introduced
_FOLLOWED = 6  # sentences through which "he" is followed back
_LONGEST_PHRASE = 25  # terms


@dataclass(frozen=True)
class Speaker:
    span: Span  # the full name, or else the words that stand for one
    people: tuple[Name, ...]  # more than one if the page leaves it open which of them spoke
    description: str  # how the page refers to the speaker, here and at first
    narration: str  # all that stands outside quotation marks between there and the words
    sentence: Span  # where the speaker is named


class Narration:
    """What the page says in its own voice around some words: the text with quotations blanked."""

    def __init__(self, page: PageText, said: Span, names_model: Model) -> None:
        self._page, self._model, self._said = page, names_model, said
        self._first = max(page.sentence_at(said[0]) - _REMEMBERED, 0)
        self._start, end = page.stretch(self._first, page.sentence_at(said[1]) + _FOLLOWED)
        text = page.text[self._start : end]
        quoted = [(self._start + m.start(), self._start + m.end()) for m in QUOTATION.finditer(text)]
        around = [span for span in quoted if span[0] < said[1] and said[0] < span[1]]
        self.quoted = bool(around)
        self._whole = (around[0][0], around[-1][1]) if around else said
        for start, end in quoted if around else [*quoted, said]:
            start, end = start - self._start, end - self._start
            text = text[:start] + '"'.ljust(end - start) + text[end:]
        self._text = text

    def wording(self, first: int, last: int) -> Wording:
        start, end = self._page.stretch(max(first, self._first), last)
        text = self._text[start - self._start : end - self._start]
        return Wording(text, self._page.language, start)

    def speaker(self) -> Speaker | None:
        first, last = (self._page.sentence_at(at) for at in (self._whole[0], self._whole[1] - 1))
        own = self.wording(first, last)
        phrase = self._phrase(own)
        if phrase is None and (own.subject() or not self.quoted):
            return None  # the words are mentioned, and not reported
        title = self._title(own, phrase) if phrase else ""
        wording, earlier = own, first
        # A pronoun, a bare title or no speaker at all points back to the last one named.
        while not (phrase and self._identifies(wording, phrase, title)):
            earlier -= 1
            if earlier < max(first - _FOLLOWED, self._first):
                break
            wording = self.wording(earlier, earlier)
            phrase = self._phrase(wording) or self._opening(wording)
        else:
            return self._speaker(wording, phrase, self.wording(earlier, last).text)
        return self._speaker(own, self._phrase(own) or own.all, own.text) if title else None

    def _phrase(self, wording: Wording) -> range | None:
        """The terms that say who speaks. It is empty where the verb has no subject."""
        verbs = wording.find("speech") + (cited := wording.find("citing"))
        if not verbs:
            return None
        verb = min(verbs, key=lambda v: min(abs(wording.span(v)[0] - at) for at in self._whole))
        marks = [i for i in wording.all if wording.terms[i].word in ('"', ":", ";")]
        start = max([i + 1 for i in marks if i < verb[0]], default=0)
        stops = marks + [found[0] for found in wording.find("after_speaker")]
        stop = min([i for i in stops if i >= verb.stop], default=len(wording.terms))
        before = self._subject(wording, range(start, verb[0]))
        after = range(verb.stop, min(stop, verb.stop + _LONGEST_PHRASE))
        order = tables(wording.language)["exact"]["word_order"]
        if order == "verb last":
            return before
        if verb in cited or not any(wording.terms[i].word.isalpha() for i in before):
            return after
        return before if order == "subject first" or not self._names(wording, after) else after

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
        people = self._people(wording, wording.all)
        if not people:
            return None
        return range(sum(wording.offset + t.start < people[-1][0] for t in wording.terms) + 1)

    def _title(self, wording: Wording, phrase: range) -> str:
        """The title, if that is all that the phrase has: "the minister"."""
        kept = [i for i in phrase if wording.subject([i])]
        word = wording.terms[kept[0]].word if len(kept) == 1 else ""
        return min(wording.subject(kept)) if cue_of(word, wording.language) == "title" else ""

    def _identifies(self, wording: Wording, phrase: range, title: str) -> bool:
        if title:
            return title in wording.subject(phrase) and bool(self._people(wording, phrase))
        return not wording.find("pronoun", phrase[:1]) and self._names(wording, phrase)

    def _names(self, wording: Wording, phrase: range) -> bool:
        asides = {index for found in wording.find("aside") for index in found}
        return bool(wording.subject(index for index in phrase if index not in asides))

    @cached_property
    def _known(self) -> list[Name]:
        """Everybody named so far, with the fullest names first."""
        found = find_names(self._text, self._page.language, self._model)
        people = [name for name in found if name.kind == "PER"]
        return sorted(people, key=lambda name: (len(name.text.split()) < 2, name.start))

    def _people(self, wording: Wording, phrase: range) -> list[tuple[int, Name]]:
        """Where the phrase names somebody, and that person's first mention in full."""
        found = []
        for index in phrase:
            at, word = wording.span(range(index, index + 1))[0], wording.terms[index].word
            here = next((n for n in self._known if n.start <= at - self._start < n.end), None)
            parts = words(here.text) if here else [word]
            if wording.language in ("ar", "ur") or self._page.text[at].isupper():
                fuller = (name for name in self._known if self._ends_with(name, parts))
                if name := next(fuller, here):
                    found.append((at, name))
        return found

    def _ends_with(self, name: Name, parts: list[str]) -> bool:
        own, language = words(name.text)[-len(parts) :], self._page.language
        return len(own) == len(parts) and all(
            roots(a, language) & roots(b, language) for a, b in zip(own, parts, strict=True)
        )

    def _speaker(self, wording: Wording, phrase: range, narration: str) -> Speaker:
        people = tuple(dict.fromkeys(name for _, name in self._people(wording, phrase)))
        kept = [index for index in phrase if wording.terms[index].word.isalnum()] or phrase
        span, description = wording.span(range(kept[0], kept[-1] + 1)), wording.written(phrase)
        if len(people) == 1:
            span = (self._start + people[0].start, self._start + people[0].end)
            introduced = self.wording(*[self._page.sentence_at(span[0])] * 2)
            at = sum(introduced.offset + term.start < span[0] for term in introduced.terms)
            description += "\n" + introduced.written(introduced.all[max(at - 8, 0) : at + 14])
        sentence = self._page.sentences[self._page.sentence_at(wording.span(phrase)[0])]
        return Speaker(span, people, description, narration, sentence)
