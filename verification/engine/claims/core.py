"""The core claim: the plain statement in a post, a forward, a speech or a question."""

from collections.abc import Sequence
from dataclasses import dataclass

from verification.engine.claims.chatter import is_appeal, is_rhetoric, trimmed
from verification.engine.claims.cues import Folded, cue, has_cue, is_cue
from verification.engine.claims.post_markup import sentences_of, without_markup
from verification.engine.claims.questions import is_question, statement_of
from verification.engine.claims.repairs import as_sentence, masked
from verification.engine.claims.shouting import calmed
from verification.engine.claims.substance import IDLE, LIKELY, POSSIBLE, Substance
from verification.engine.text.normalise import normalise, single_spaced
from verification.engine.text.words import keywords
from verification.engine.tools import Tools

LONGEST_POST = 2000  # characters; a longer text is an article, and is left whole
_MOST_SENTENCES = 30  # each costs a pass of the encoder
_PASSES = 5
_FULL_SENTENCE = 6  # keywords


@dataclass(frozen=True, eq=False)
class _Sentence:
    text: str
    keywords: frozenset[str]
    was_asked: bool
    is_slogan: bool  # it appeals, judges, or is shouted from end to end
    leans: bool  # on the sentence before it, for its subject


def core_claim(text: str, language: str, tools: Tools) -> str:
    """A plain claim comes back as it is, and so does a text in which no statement is found."""
    if len(text) > LONGEST_POST:
        return text
    substance = Substance(language, tools)
    for _ in range(_PASSES):  # taking one layer off can lay the next one bare
        before, text = text, _peeled(text, substance) or text
        if text == before:
            break
    return text


def _peeled(text: str, substance: Substance) -> str:
    language = substance.language
    bare = without_markup(text, language)
    written = sentences_of(bare, substance)
    if len(written) > _MOST_SENTENCES:
        return text
    is_post = bare.split() != text.split() or "!" in masked(text)
    cut = [trimmed(sentence, substance, is_post) for sentence in written]
    is_post = is_post or cut != written
    sentences = [_read(one, substance, is_post) for one in cut if keywords(one, language)]
    stated = [one for one in sentences if not is_question(one.text, language)]
    if not stated or (len(stated) < len(sentences) and max(len(s.keywords) for s in stated) < 2):
        return " ".join(one.text for one in sentences)
    kept = _chosen(stated, substance, is_post or len(stated) < len(written))
    texts = [_with_subject(one, sentences, kept, substance) for one in kept]
    if texts == written and not is_post:
        return single_spaced(text)
    return " ".join(as_sentence(one.lstrip("¡"), language) for one in texts)


def _read(written: str, substance: Substance, is_post: bool) -> _Sentence:
    language = substance.language
    text = statement_of(calmed(written, language, substance.tools, is_post), language)
    is_cry = written.isupper() and len(written.split()) < _FULL_SENTENCE
    return _Sentence(
        text,
        frozenset(keywords(text, language)),
        was_asked=is_question(written, language),
        is_slogan=is_cry or is_appeal(text, language) or is_rhetoric(text, language),
        leans=bool(cue("post.refers_back", language).match(normalise(masked(text)))),
    )


def _chosen(sentences: Sequence[_Sentence], substance: Substance, is_post: bool) -> list[_Sentence]:
    """The main statement, and each other one that adds a fact."""
    if len(sentences) == 1:
        return list(sentences)
    main = max(sentences, key=lambda one: _worth(one, substance))
    is_post = is_post or any(one.is_slogan for one in sentences if one is not main)
    opening = sentences[: sentences.index(main)]

    def stays(one: _Sentence) -> bool:
        # Without a denial, the text would say the opposite.
        is_denial = has_cue("post.denial", one.text, substance.language) and not one.was_asked
        if one is main or is_denial or masked(one.text) != one.text:
            return True
        if one in opening and _is_preamble(one, main, substance):
            return False
        return _adds_a_fact(one, main, substance, is_post)

    return list(filter(stays, sentences))


def _worth(one: _Sentence, substance: Substance) -> float:
    length = min(len(one.keywords) / _FULL_SENTENCE, 1.5)
    detail = 1 + 0.5 * bool(substance.names(one.text)) + 0.5 * substance.has_figure(one.text)
    doubt = 0.3**one.is_slogan * 0.7 ** (one.was_asked + substance.is_personal(one.text))
    return float((0.1 + substance.chance(one.text)) * length * detail * doubt)


def _is_preamble(one: _Sentence, main: _Sentence, substance: Substance) -> bool:
    """A speaker warms up with a short, vague line, and then comes to the point."""
    chance = substance.chance(one.text)
    if any(map(str.isdigit, one.text)) or not substance.has_detail(main.text):
        return False
    is_vague = chance < IDLE or not substance.has_detail(one.text)
    lead = 2 if substance.is_personal(one.text) else 4
    return (
        is_vague
        and len(one.keywords) < _FULL_SENTENCE
        and lead * chance < substance.chance(main.text)
    )


def _adds_a_fact(one: _Sentence, main: _Sentence, substance: Substance, is_post: bool) -> bool:
    """In doubt it does: a false detail that is dropped would let the rest pass as supported."""
    language, chance = substance.language, substance.chance(one.text)
    new = one.keywords - main.keywords
    has_figure, is_personal = substance.has_figure(one.text), substance.is_personal(one.text)
    if is_post and len(new) < 2 and not (new and (has_figure or one.leans)):
        return False  # it says the same again, louder
    if one.is_slogan:
        return chance >= LIKELY and substance.has_detail(one.text)
    if has_figure and (chance >= IDLE or any(map(str.isdigit, one.text))):
        return True
    if len(new) > _FULL_SENTENCE + is_personal:
        return True
    if is_personal:
        return chance >= (IDLE if not is_post else POSSIBLE if one.leans else LIKELY)
    goes_on = bool(one.keywords & main.keywords) or has_cue("says", main.text, language)
    if not is_post and (goes_on or not substance.has_detail(main.text)):
        return True
    named = any(new.intersection(keywords(name, language)) for name in substance.names(one.text))
    if named or one.leans:
        return not is_post or chance >= IDLE
    return chance >= (POSSIBLE if is_post and substance.has_detail(main.text) else IDLE)


def _with_subject(
    one: _Sentence, sentences: Sequence[_Sentence], kept: Sequence[_Sentence], substance: Substance
) -> str:
    """With the name that its "she" stands for, or else the sentence, if that was left out."""
    at, language = sentences.index(one), substance.language
    if not one.leans or at == 0 or (earlier := sentences[at - 1]) in kept:
        return one.text
    folded, names = Folded(one.text), substance.names(earlier.text)
    pronoun = cue("clause.person", language).match(folded.plain)
    if pronoun and len(names) == 1 and not is_cue("clause.possessive", pronoun[0], language):
        return names[0] + folded.after(pronoun.end())
    if earlier.is_slogan or is_question(earlier.text, language):
        return one.text
    return f"{as_sentence(earlier.text, language)} {one.text}"
