"""Whom a sentence's "he" or "she" means, and which sentences may give a source away."""

import re
from collections.abc import Iterator, Sequence

from verification.engine.claims.cues import has_cue
from verification.engine.claims.repairs import masked
from verification.engine.drafts.outline import Outline, Span
from verification.engine.drafts.references import needs_person
from verification.engine.drafts.statements import Sentence
from verification.engine.text.names.gazetteer import cue_of, places
from verification.engine.text.names.mentions import Name
from verification.engine.text.normalise import normalise
from verification.engine.text.words import words

_REACH = 5  # sentences
_WORD = re.compile(r"\w+")


def confidential_sentences(
    text: str, sentences: Sequence[Sentence], outline: Outline, language: str
) -> set[int]:
    """Those that mention a source, the rest of their paragraph, those that go on with "she", and
    any other that names a person who is named there. They are given by their places."""

    def mentions_source(sentence: Sentence) -> bool:
        turn = outline.turn_at(sentence.start)
        label = text[slice(*turn.speaker)] if turn and turn.speaker else ""
        return has_cue("statement.source", f"{label} {sentence.text}", language)

    sources = {at for at, sentence in enumerate(sentences) if mentions_source(sentence)}
    if not sources:
        return set()
    leaning = {at for at, one in enumerate(sentences) if needs_person(one.text, language)}
    # "She is our source" is about the sentence before, and "Her name is…" about the one after.
    sources |= {at - 1 for at in sources & leaning if at} | ({at + 1 for at in sources} & leaning)
    named = {word for at in sources for word in _words_of_names(sentences[at])}
    found: set[int] = set()
    for at, sentence in enumerate(sentences):
        goes_on = at - 1 in found and (
            "\n" not in text[sentences[at - 1].end : sentence.start] or at in leaning
        )
        if at in sources or goes_on or not named.isdisjoint(words(sentence.text)):
            found.add(at)
    return found


def people_meant(
    sentences: Sequence[Sentence], confidential: set[int], language: str
) -> Iterator[Span | None]:
    """For each sentence, the first person outside quotations in the last one that names any."""
    others = (name for one in sentences for name in one.names if name.kind != "PER")
    of_places = {word for name in others for word in name.text.split()}
    fullest: dict[str, Name] = {}
    last: Name | None = None
    since = 0
    for at, sentence in enumerate(sentences):
        unquoted = masked(sentence.text)
        names = [name for name in sentence.names if unquoted[name.start - sentence.start] != '"']
        people = [name for name in names if _is_person(name, sentence, of_places, language)]
        for name in people:
            parts = name.text.split()
            fullest |= dict.fromkeys(parts, name) if len(parts) > 1 else {}
        # The tagger misses many a surname that stands alone.
        mentions = [(name.start - sentence.start, fullest.get(name.text, name)) for name in people]
        for word in _WORD.finditer(unquoted):
            if (known := fullest.get(word[0])) and known.text.endswith(word[0]):
                mentions.append((word.start(), known))
        place, named = min(mentions, key=lambda mention: mention[0], default=(0, None))
        if at in confidential:
            last = None
        # In "Ruiz said that she had left", the sentence has a person of its own.
        elif named and not needs_person(sentence.text[:place], language):
            last, since = named, at
        elif last and any(last.text == name.text for _, name in mentions):
            since = at
        elif (
            last
            and at - since <= _reach(sentence, language)
            and needs_person(sentence.text, language)
        ):
            since = at
            yield last.start, last.end
            last = None if named else last  # after "Her rival, Tom Hale, …", "he" may be either
            continue
        elif (
            has_cue("statement.speech", unquoted, language)
            or has_cue("statement.new_subject", unquoted, language)
            or any(_may_be_person(name, language) for name in names)
        ):
            last = None  # someone else is meant, who has no name or whose name was missed
        yield None


def _reach(sentence: Sentence, language: str) -> int:
    return 1 if has_cue("statement.he_or_it", sentence.text, language) else _REACH


def _is_person(name: Name, sentence: Sentence, of_places: set[str], language: str) -> bool:
    """The tagger takes many an unknown town for a person, and some people for places."""
    if name.kind == "PER":
        return name.text not in of_places
    before = words(sentence.text[: name.start - sentence.start])[-1:]
    return _may_be_person(name, language) and any(cue_of(w, language) == "title" for w in before)


def _may_be_person(name: Name, language: str) -> bool:
    parts = words(name.text)
    is_place = tuple(parts) in places(language) or any(cue_of(part, language) for part in parts)
    return len(parts) > 1 and not is_place


def _words_of_names(sentence: Sentence) -> list[str]:
    people = (name for name in sentence.names if name.kind == "PER")
    return [word for name in people for word in normalise(name.text).split() if len(word) > 2]
