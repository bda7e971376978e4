"""The statements of a claim that can be checked one by one. In doubt, a claim stays whole."""

import re

from verification.engine.claims.borrowed_subjects import standing_alone
from verification.engine.claims.clauses import finite_verbs, verb_place
from verification.engine.claims.cues import Folded, cue, has_cue, is_cue, pattern
from verification.engine.claims.repairs import as_sentence, masked, uncapitalised
from verification.engine.text.sentences import split_sentences
from verification.engine.text.words import keywords

MOST_PARTS = 4  # each is read against the evidence
_LONGEST = 1000  # characters
_JOINT = (
    r"(?P<pause>[,;])? +(?:<clause.joint> +|(?=<clause.glued_joint>).)(?P<that><that> +)?"
    r"|(?P<semicolon>; +)"
)
_FRAME = (
    r"(?:<according_to>|<clause.preposition>)[^,\"]{1,120}, +|[^,\"]{1,80}<according_to_after>,? +"
)
_SAID = r"[^\"]{1,160}?(?:<says>|<says_that>)[^,\"]{0,60}? <that> +"
# Not an ellipsis, nor the stop of "N. Y." or "Ms.".
_SURE_END = re.compile(
    r"(?<!\b[A-Z][a-z])[^A-ZΑ-Ω.\s](?<!\b[A-Z][a-z])(?<!-\w{3})[.۔]\s+[^a-zα-ω]$"
)
_BRACKETS = re.compile(r"\([^()]*\)")
_LIST_ITEM = 3  # words at most
_FEWEST_KEYWORDS = 2


def split_parts(text: str, language: str) -> tuple[str, ...]:
    """Each statement, worded to stand alone. A claim of one part gives none."""
    if len(text) > _LONGEST:
        return ()
    parts: list[str] = []
    for start, end in split_sentences(masked(text), language):
        if start and not _SURE_END.search(text[max(start - 8, 0) : start + 1]):
            return ()
        sentence: str | None = text[start:end]
        if parts:
            sentence = _next_sentence(parts[-1], text[start:end], language)
        if not sentence:
            return ()
        parts += _clauses(sentence, language)
    if not 1 < len(parts) <= MOST_PARTS or not all(_is_statement(p, language) for p in parts):
        return ()
    return tuple(as_sentence(part, language) for part in parts)


def _next_sentence(earlier: str, sentence: str, language: str) -> str | None:
    """Nothing if it may be more of what someone said, or has no meaning without the one before."""
    if any(has_cue(name, earlier, language) for name in ("says", "says_that", "clause.condition")):
        return None
    folded = Folded(sentence)
    sentence = folded.without(pattern("^(?:<clause.joint>|<clause.also>),? +", language))
    return standing_alone(_frame(earlier, language)[1], sentence, language, is_sentence=True)


def _clauses(sentence: str, language: str) -> list[str]:
    if has_cue("clause.condition", masked(sentence), language):
        return [sentence]
    frame, body = _frame(sentence, language)
    folded = Folded(body)
    plain = _BRACKETS.sub(lambda aside: "(" * len(aside[0]), masked(folded.plain))
    for joint in pattern(_JOINT, language).finditer(plain):
        left, right = folded.before(joint.start()), folded.after(joint.end())
        if joint["that"]:
            said = pattern(_SAID, language).match(plain, endpos=joint.start())
            if said and _is_statement(right, language) and finite_verbs(right.split(), language):
                opening = folded.group(said)
                whole = standing_alone(left[len(opening) :], right, language)
                if whole:
                    return [frame + left, frame + opening + uncapitalised(whole, language)]
        elif _ends_clause(left, right, bool(joint["pause"] or joint["semicolon"]), language):
            whole = standing_alone(left, right, language, bool(joint["pause"]))
            if whole:
                shared = frame if _shares(frame, whole, language) else ""
                whole = uncapitalised(whole, language) if shared else whole
                return [frame + left, *_clauses(shared + whole, language)]
    return [sentence]


def _frame(sentence: str, language: str) -> tuple[str, str]:
    """An opening such as "In 2020," or "According to Ana,", and the rest."""
    folded = Folded(sentence)
    found = pattern(_FRAME, language).match(masked(folded.plain))
    if not found or (
        finite_verbs(folded.group(found).split(), language)
        and not _credits(folded.group(found), language)
    ):
        return "", sentence
    return folded.group(found), folded.after(found.end())


def _credits(text: str, language: str) -> bool:
    return has_cue("according_to", text, language) or has_cue("according_to_after", text, language)


def _shares(frame: str, clause: str, language: str) -> bool:
    """A source holds for every clause, and a time or place for one that gives no other."""
    has_own = is_cue("clause.preposition", clause.split()[0], language) or (
        has_cue("clause.time", frame, language) and has_cue("clause.time", clause, language)
    )
    return _credits(frame, language) or not has_own


def _ends_clause(left: str, right: str, paused: bool, language: str) -> bool:
    """Whether the conjunction after `left` joins whole statements, and nothing in one of them."""
    outside = masked(left)
    words, verbs = outside.split(), finite_verbs(outside.split(), language)
    reaches_over = ("says", "says_that", "according_to", "according_to_after", "clause.governs")
    if any(has_cue(name, outside, language) for name in reaches_over):
        return False
    if has_cue("clause.reaches_back", masked(right), language):
        return False
    if cue("clause.open_pair", language).search(Folded(outside).plain):
        return False
    *earlier, last = re.split("[,،] ", outside)
    is_simple = not earlier and not has_cue("clause.subordinate", outside, language)
    if verb_place(language) == "last":
        return bool(finite_verbs(words[-1:], language)) and (is_simple or (paused and not earlier))
    in_list = (
        earlier and len(last.split()) <= _LIST_ITEM and not has_cue("clause.joint", last, language)
    )
    # Not every verb is known, but a comma is seldom put between just two phrases.
    is_clause = bool(verbs) or (not earlier and len(words) > _LIST_ITEM + 1)
    return is_clause and not in_list and (paused or (is_simple and len(verbs) == 1))


def _is_statement(part: str, language: str) -> bool:
    return len(keywords(part, language)) >= _FEWEST_KEYWORDS and len(part.split()) > 2
