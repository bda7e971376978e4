"""Whom a sentence's "he" or "she" means, and which sentences may give a source away."""

from collections.abc import Iterator, Sequence

from verification.engine.claims.cues import has_cue
from verification.engine.claims.repairs import masked
from verification.engine.drafts.outline import Outline, Span
from verification.engine.drafts.references import needs_person
from verification.engine.drafts.statements import Sentence
from verification.engine.text.names.mentions import Name
from verification.engine.text.normalise import normalise
from verification.engine.text.words import words

_REACH = 5  # sentences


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
    fullest: dict[str, Name] = {}
    last: Name | None = None
    since = 0
    for at, sentence in enumerate(sentences):
        people = _unquoted_people(sentence)
        for name in people:
            parts = normalise(name.text).split()
            fullest |= dict.fromkeys(parts, name) if len(parts) > 1 else {}
        # In "Ruiz said that she had left", the sentence has a person of its own.
        opening = sentence.text[: people[0].start - sentence.start] if people else ""
        if at in confidential:
            last = None
        elif people and not needs_person(opening, language):
            last, since = fullest.get(normalise(people[0].text), people[0]), at
        elif last and _surname(last) in words(masked(sentence.text)):
            since = at
        elif last and at - since <= _REACH and needs_person(sentence.text, language):
            since = at
            yield last.start, last.end
            continue
        elif has_cue("statement.speech", masked(sentence.text), language):
            last = None  # someone else speaks, who has no name or whose name was missed
        yield None


def _unquoted_people(sentence: Sentence) -> list[Name]:
    unquoted = masked(sentence.text)
    people = (name for name in sentence.names if name.kind == "PER")
    return [name for name in people if unquoted[name.start - sentence.start] != '"']


def _surname(name: Name) -> str:
    return normalise(name.text).rpartition(" ")[2]


def _words_of_names(sentence: Sentence) -> list[str]:
    people = (name for name in sentence.names if name.kind == "PER")
    return [word for name in people for word in normalise(name.text).split() if len(word) > 2]
