"""Puts an English question's verb back behind its subject: "Did Ana win" is "Ana won"."""

from collections.abc import Callable, Sequence

from verification.engine.claims.cues import is_cue
from verification.engine.claims.english_grammar import NOUNS, bare, past, tags_of, third_person

_OPENS_OBJECT = ("DT", "PRP$", "PRP", "NNP", "POS", "CD", "RP", "JJ", "JJR", "RBR")
_SURE = 3.0  # a word that fits this well is the place, however well a later one fits

Fit = Callable[[Sequence[str], Sequence[str], int], float]


def in_statement_order(question: str) -> str | None:
    """`question` opens with its auxiliary verb. Nothing if the subject's end cannot be found."""
    first, *words = question.split()
    # "Isn't the bridge closed?" suggests that it is.
    verb = bare(first).lower()
    verb = {"won't": "will", "can't": "can"}.get(verb, verb.removesuffix("n't"))
    if verb == "do":
        return " ".join(words)
    fit = _complement if is_cue("question.be", verb, "en") else _plain_verb
    at = _predicate(words, _participle if verb in ("has", "have", "had") else fit)
    if at is None:
        return None
    if verb in ("does", "did") and not is_cue("clause.negation", words[at - 1], "en"):
        plain = bare(words[at])
        inflected = third_person(plain) if verb == "does" else past(plain) or plain
        return " ".join([*words[:at], words[at].replace(plain, inflected), *words[at + 1 :]])
    while at > 1 and is_cue("question.adverb", words[at - 1], "en"):
        at -= 1
    return " ".join([*words[:at], verb, *words[at:]])


def _predicate(words: Sequence[str], fit: Fit) -> int | None:
    """Where the subject ends."""
    tags = [*tags_of(["", *words])[1:], ""]
    if len(words) > 1 and tags[0] in ("PRP", "EX") and fit is _complement:
        return 1
    fits: dict[int, float] = {}
    in_relative = False
    for at in range(1, len(words)):
        if is_cue("clause.subordinate", words[at], "en"):
            if fits and not is_cue("clause.relative", words[at], "en"):
                break
            in_relative = True
        elif in_relative and tags[at].startswith(("VB", "MD")):
            in_relative = is_cue("question.auxiliary", words[at], "en")  # that clause's own verb
        elif _may_end_subject(words, tags, at - 1) and (score := fit(words, tags, at)) > 0:
            fits[at] = score
            if score >= _SURE:
                break
    return max(fits, key=fits.__getitem__, default=None)


def _may_end_subject(words: Sequence[str], tags: Sequence[str], at: int) -> bool:
    # The lexicon knows many nouns only as verbs or adjectives: "the ban", "the rich", "smoking".
    stands_alone = is_cue("question.pronoun", words[at], "en") and at == 0
    return stands_alone or (tags[at].startswith((*NOUNS, "RB", "VB", "JJ")) and tags[at] != "PRP$")


def _plain_verb(words: Sequence[str], tags: Sequence[str], at: int) -> float:
    word = bare(words[at])
    if not (word.islower() and past(word)) or tags[at] in ("IN", "DT", "TO", "CC", "RB", "RP"):
        return 0
    return (
        1
        + 2 * (tags[at] in ("VB", "VBP") or is_cue("question.verb", word, "en"))
        + (tags[at + 1] in _OPENS_OBJECT)
        + 0.5 * (tags[at + 1] in ("IN", "TO", "NNS", "") and words[at + 1 : at + 2] != ["of"])
        + 0.5 * (tags[at - 1] in ("NNP", "NNS", "PRP", "RB"))
        - 0.9 * (tags[at - 1] == "JJ")
    )


def _participle(words: Sequence[str], tags: Sequence[str], at: int) -> float:
    word = bare(words[at])
    if word == "been":
        return _SURE
    if tags[at] in ("VBN", "VBD") or past(word) == word or word in ("become", "come", "run"):
        return 1.5 + (tags[at + 1] in _OPENS_OBJECT)
    return float(tags[at] == "DT")  # "Has Orlen an army?"


def _complement(words: Sequence[str], tags: Sequence[str], at: int) -> float:
    tag, before, after = tags[at], tags[at - 1], tags[at + 1]
    if before.startswith("JJ") and tag not in ("VBN", "VBG"):
        return 0
    if tag in ("DT", "PRP$") or words[at] in ("being", "going", "not"):
        return 0 if before.startswith("VB") and at > 1 else _SURE
    if tag in ("VBN", "VBD", "VBG"):
        return 2.5 - (after in ("NN", "NNS"))
    if tag.startswith("JJ") or tag == "RBR":
        return 1.2 if after in ("NN", "NNS", "NNP") else 2.6
    if tag == "POS" or (tag == "CD" and after != ""):
        return 1.1
    if is_cue("question.adverb", words[at], "en"):
        return 2.8
    if tag in ("IN", "RB", "RP"):  # a name ends soon, and "the road from Orlen" may not
        return 0.2 if words[at] == "of" else 1 + 0.001 * at * (tags[0] != "NNP")
    return 0.5 * (after == "" or words[at + 1] == "of")  # "Is Ana mayor of Orlen?"
