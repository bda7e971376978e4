"""Gives a claim's second clause the subject that it borrows from the first."""

from collections.abc import Sequence
from itertools import pairwise

from verification.engine.claims.clauses import finite_verbs, subject_of, verb_place
from verification.engine.claims.cues import Folded, cue, has_cue, is_cue, pattern
from verification.engine.claims.english_grammar import bare
from verification.engine.claims.repairs import masked

_LONGEST_SUBJECT = 12  # words
_SHORT_SUBJECT = 5
_AGENT = r"(?P<agent>[^,]{1,80}?) <clause.agent>"


def standing_alone(
    first: str, second: str, language: str, paused: bool = True, is_sentence: bool = False
) -> str | None:
    """The second clause as a statement of its own. Nothing if it is none, or cannot be made one."""
    words = second.split()
    if len(words) < 2 or cue("clause.points_back", language).match(Folded(second).plain):
        return None
    if verb_place(language) == "last":
        return _verb_last(first, second, language, paused)
    if verb_place(language) == "first":
        return _verb_first(first.split(), words, language, paused)
    verbs = finite_verbs(masked(second).split(), language)
    if not verbs or is_cue("clause.helping_verb", bare(words[-1]), language):
        return None  # no clause, or one like "and Ana did"
    opening = words[: verbs[0]]
    if is_cue("clause.pronoun", words[0], language):
        subject = _meant_by(words[0], first.split(), language)
        return " ".join([*subject, *words[1:]]) if subject else None
    if all(is_cue("clause.before_verb", word, language) for word in opening):
        if has_cue("clause.own_subject", second, language):
            return second if paused else None
        return _with_missing_subject(first, words, verbs[0], language, is_sentence)
    is_dependent = has_cue("clause.subordinate", " ".join(opening), language)
    is_relative = has_cue("clause.relative", " ".join(opening[1:]), language) and len(verbs) > 1
    if is_dependent and (not is_relative or is_cue("clause.subordinate", words[0], language)):
        return None
    if is_cue("clause.preposition", words[0], language) and (len(opening) < 3 or not paused):
        return None  # "and in 2018 was lower"
    if not paused and (is_dependent or not _opens_clause(first, words, verbs[0], language)):
        return None
    if is_cue("clause.possessive", words[0], language):
        owner = _meant_by(words[0], first.split(), language)
        return f"{' '.join(owner)}'s {' '.join(words[1:])}" if owner else None
    return second


def _opens_clause(first: str, words: Sequence[str], verb: int, language: str) -> bool:
    """Without a comma, "and" mostly joins nouns: "the city and the land used for farms"."""
    # English can leave out its "that", as in "they fear Spain and Italy will fail".
    is_new_name = words[0][0].isupper() and (language != "en" or not first.split()[-1][0].isupper())
    return (
        (is_new_name or is_cue("clause.determiner", words[0], language))
        and verb <= _SHORT_SUBJECT
        and not has_cue("clause.joint", " ".join(words[:verb]), language)
        and is_cue("clause.sure_verb", words[verb], language)
    )


def _subject(first: Sequence[str], language: str) -> list[str]:
    subject = subject_of(first, language)
    written = " ".join(subject)
    # "Nobody came and saw it" does not say that nobody came.
    if len(subject) > _LONGEST_SUBJECT or has_cue("clause.not_shared", written, language):
        return []
    return subject


def _meant_by(pronoun: str, first: Sequence[str], language: str) -> list[str]:
    """The first clause's subject, unless something else in that clause could be meant."""
    subject = _subject(first, language)
    rest = " ".join(first[len(subject) :])
    if is_cue("clause.person", pronoun, language):
        is_rival = has_cue("clause.someone", rest, language) or _names_someone(rest, language)
        # In "the charges against Ana were dropped, and she", she is not the subject.
        is_rival = is_rival or any(is_cue("clause.preposition", one, language) for one in subject)
    elif is_cue("clause.plural", pronoun, language):
        is_rival = not subject or has_cue("clause.several", rest, language)
    elif pattern("<question.be> <clause.determiner>", language).match(rest):
        is_rival = has_cue("clause.subordinate", rest, language)  # "was a Dell" is the same thing
    else:
        is_rival = has_cue("clause.something", rest, language) or _names_someone(rest, language)
    return [] if is_rival else subject


def _names_someone(rest: str, language: str) -> bool:
    """A name after "the" or "in" is a thing or a place."""
    words = rest.split()
    return any(
        word[0].isupper()
        and not before[0].isupper()
        and not is_cue("clause.before_thing", before, language)
        for before, word in pairwise(words)
    )


def _with_missing_subject(
    first: str, words: Sequence[str], verb: int, language: str, is_sentence: bool
) -> str | None:
    earlier = first.split()
    subject = _subject(earlier, language)
    if not subject or (is_sentence and language == "en"):
        return None
    predicate = earlier[len(subject) :]
    if any(word.endswith(",") for word in predicate):
        return None  # "must be 25, be married and have a son"
    own_verb, *after_it = map(bare, earlier[finite_verbs(earlier, language)[0] :])
    is_sure = is_cue("clause.sure_verb", words[verb], language)
    if not is_sure and (
        # "Never met her and shook her hand", and "was arrested and charged", share more than that.
        has_cue("clause.negation", " ".join(predicate), language)
        or is_cue("clause.helping_verb", own_verb, language)
    ):
        return None
    numbers = {is_cue("clause.plural_verb", bare(one), language) for one in (own_verb, words[verb])}
    if len(numbers) > 1 or not after_it or len(words) - verb < 2:
        return None
    if has_cue("clause.object_pronoun", " ".join(words), language):
        return None
    return " ".join([*subject, *words])


def _verb_first(
    first: Sequence[str], words: Sequence[str], language: str, paused: bool
) -> str | None:
    """A subject follows its verb unmarked, so a clause is taken only if it surely has its own."""
    second, verbs = " ".join(words), finite_verbs(words, language)
    earlier = finite_verbs(first, language)
    if not (verbs and earlier) or is_cue("clause.subordinate", words[0], language):
        return None
    opening = [
        word for word in words[: verbs[0]] if not is_cue("clause.before_verb", word, language)
    ]
    if opening:
        is_own = paused and not has_cue("clause.subordinate", " ".join(opening), language)
    else:
        pair = (first[earlier[0]], words[verbs[0]])
        genders = {is_cue("clause.feminine_verb", bare(verb), language) for verb in pair}
        following = " ".join(words[verbs[0] :][:2])
        is_own = has_cue("clause.own_subject", following, language) or (paused and len(genders) > 1)
    return second if is_own else None


def _verb_last(first: str, second: str, language: str, paused: bool) -> str | None:
    if not finite_verbs(second.split()[-1:], language):
        return None
    earlier, later = Folded(first), Folded(second)
    agent = pattern(_AGENT, language).match(earlier.plain)
    subject = earlier.group(agent, "agent") if agent else ""
    if pronoun := cue("clause.pronoun", language).match(later.plain):
        return subject + later.after(pronoun.end()) if subject else None
    if has_cue("clause.agent", second, language):
        return second
    if agent and has_cue("clause.takes_agent", second, language):
        is_denied = has_cue("clause.negation", first, language)
        return None if is_denied else f"{earlier.group(agent)} {second}"
    return second if paused or has_cue("clause.own_subject", second, language) else None
