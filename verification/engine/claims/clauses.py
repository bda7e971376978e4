"""Just enough grammar to tell a clause from a phrase: where its verb is, and its subject."""

from collections.abc import Sequence

from verification.engine.claims.cues import is_cue
from verification.engine.claims.english_grammar import NOUNS, bare, past, tags_of
from verification.engine.languages import in_language


def verb_place(language: str) -> str:
    """Where a plain statement has its verb: "first", "second" or "last"."""
    return "".join(in_language(language, "clause", "verb_place"))


def finite_verbs(words: Sequence[str], language: str) -> list[int]:
    """Where each verb with a tense starts. "Has not been built" is one."""
    found = _english(words) if language == "en" else _by_ending(words, language)
    return [at for at in found if at - 1 not in found]


def subject_of(words: Sequence[str], language: str) -> list[str]:
    """The words before the verb, in a clause that opens with a plain subject."""
    verbs = finite_verbs(words, language)
    subject = list(words[: verbs[0]]) if verbs else []
    while subject and is_cue("clause.before_verb", subject[-1], language):
        subject.pop()
    is_plain = not any(is_cue("clause.subordinate", word, language) for word in subject)
    if not subject or not is_plain or is_cue("clause.preposition", subject[0], language):
        return []
    if "".join(subject).count(",") % 2:  # "Ana, the mayor," is a subject, and "Oddly, Ana" is more
        return []
    return subject


def _by_ending(words: Sequence[str], language: str) -> list[int]:
    def is_verb(at: int) -> bool:
        word = bare(words[at])
        if (at and word[:1].isupper()) or is_cue("clause.no_verb", word, language):
            return False
        if at and is_cue("clause.before_noun", words[at - 1], language):
            return False
        # Spanish tells "aprobó" from "apruebo" by an accent, which the cues do not see.
        return word.endswith("ó") or is_cue("clause.verb", word, language)

    return list(filter(is_verb, range(len(words))))


def _english(words: Sequence[str]) -> list[int]:
    tags = ["", *tags_of(words), ""]
    found: list[int] = []
    for at, word in enumerate(map(bare, words)):
        before, tag, after = tags[at : at + 3]
        if before == "RB" and at:
            before = tags[at - 1]
        if before in ("TO", "MD", "POS", "PRP$") or (before == "DT" and at > 1):
            continue
        follows_subject = before in (*NOUNS, "", "WDT", "WP") or words[at - 1] == "that"
        takes_object = after in ("DT", "PRP$", "CD", "NNP", "POS", "PRP")
        is_passive = words[at + 1 : at + 2] == ["by"] and tags[at + 3] != "CD"
        if is_cue("question.auxiliary", word, "en") and (word.islower() or not at):
            is_finite = True
        elif tag in ("VBZ", "VBD", "VBP"):
            is_finite = follows_subject and not is_passive
        elif tag == "VBN":  # the lexicon has one tag for "closed" and "has closed"
            is_past = word.endswith(("ed", "t", "d")) and not is_passive
            is_finite = follows_subject and is_past and (takes_object or not found)
        elif tag == "NNS":  # "totals $4 billion"
            is_finite = before == "PRP" or (follows_subject and takes_object)
            is_finite = is_finite and word.endswith("s") and bool(past(word[:-1]))
        else:
            is_plain = tag == "VB" and before in ("NNS", "PRP")
            is_finite = is_plain or (follows_subject and takes_object and past(word) == word)
        if is_finite:
            found.append(at)
    return found
