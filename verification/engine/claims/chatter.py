"""What people say around a claim: greetings, alarms, appeals to share it, and rhetoric."""

import re

from verification.engine.claims.clauses import finite_verbs
from verification.engine.claims.cues import Folded, cue, has_cue, pattern
from verification.engine.claims.questions import is_open, is_question
from verification.engine.claims.repairs import masked
from verification.engine.claims.substance import POSSIBLE, Substance
from verification.engine.text.normalise import normalise, single_spaced
from verification.engine.text.words import keywords

PAUSE = "\u2042"  # stands where an emoji or a line's end was

_PHRASE = "(?:<post.greeting>|<post.audience>|<post.opener>|<post.preface>)"
_BREAK = f"[,:;!.|{PAUSE}]|-+ "
# Openers are ordinary words as well, so a mark has to set them off.
_SET_OFF = f"[ ¡¿(\\[]*(?:{_PHRASE} *){{1,6}}(?:(?:{_BREAK}|[\\])?]|$) *)+|(?:[|,:]|-+) +"
_UNMARKED = "[ ¡]*(?:(?P<greeting><post.greeting>)(?: +<post.audience>)*|<post.preface>) +"
_LEAD_IN = re.compile(r"(?P<lead>[^\":\d]{1,140}?)(?::| -+) +(?=[^\"]{15})")
_FIRST_CLAUSE = re.compile(r"(?P<lead>[^\":,\d]{1,60}), +(?=[^\"]{25})")
_QUALIFIES = "<clause.preposition>|.*(?:<clause.condition>|<clause.subordinate>|<says>)"
_NEW_CLAUSE = "<clause.joint>|<clause.glued_joint>"
_LAST_CLAUSE = re.compile(f"(?:[,;{PAUSE}]| -+|\\.\\.\\.+) +")
_APPEAL = r" +<post.bare_appeal>[ !.]*$"
_FEWEST_LEFT = 3  # words
_LONGEST_ASIDE = 4  # keywords


def has_chatter(text: str, language: str) -> bool:
    return is_appeal(text, language) or is_rhetoric(text, language) or not _opened(text, language)


def is_appeal(text: str, language: str) -> bool:
    return has_cue("post.appeal", masked(text), language)


def is_rhetoric(text: str, language: str) -> bool:
    return has_cue("post.rhetoric", masked(text), language)


def trimmed(sentence: str, substance: Substance, is_post: bool) -> str:
    """The sentence without the chatter at either end. Words that hold a figure always stay."""
    whole, before = sentence, None
    while sentence != before:
        before = sentence
        sentence = _opened(sentence, substance.language)
        sentence = _without_lead_in(sentence, substance, is_post or sentence != whole)
        sentence = _without_tail(sentence, substance, is_post or sentence != whole)
    sentence = re.sub(f" {PAUSE} (?=[,.،۔!?؟:])", "", sentence)
    return single_spaced(sentence.replace(PAUSE, " "))


def _opened(sentence: str, language: str) -> str:
    folded = Folded(sentence)
    if found := pattern(_SET_OFF, language).match(folded.plain):
        # "Friends, a sitcom, ran for ten years" opens with its subject.
        is_subject = cue("post.apposition", language).match(folded.plain, found.end())
        return sentence if is_subject else folded.after(found.end()).strip()
    if found := pattern(_UNMARKED, language).match(folded.plain):
        rest = folded.after(found.end())
        is_title = folded.group(found, "greeting").istitle() and rest.partition(" ")[0].istitle()
        return sentence if is_title else rest  # "Good Morning Britain"
    return sentence


def _without_lead_in(sentence: str, substance: Substance, is_post: bool) -> str:
    """Drops talk about talking: "I will put it as plainly as I can:"."""
    folded, language = Folded(sentence), substance.language
    plain = masked(folded.plain)
    if found := _LEAD_IN.match(plain):
        lead, rest = folded.group(found, "lead"), folded.after(found.end())
        if has_cue("post.talk", lead, language) or is_appeal(lead, language):
            return rest
        if ":" in found[0] and _announces(lead, rest, substance):
            return rest
    found = _FIRST_CLAUSE.match(plain)
    if found and not pattern(_QUALIFIES, language).match(found["lead"]):
        lead, rest = folded.group(found, "lead"), folded.after(found.end())
        is_talk = has_cue("post.talk", lead, language) or is_rhetoric(lead, language)
        is_talk = is_talk or (is_post and substance.is_personal(lead))
        is_whole = not cue("clause.relative", language).match(plain, found.end())
        if is_talk and is_whole and _is_aside(lead, rest, substance):
            return rest
    return sentence


def _announces(lead: str, rest: str, substance: Substance) -> bool:
    """Whether the words before a colon are neither the subject, nor a source, nor a denial."""
    language = substance.language
    return (
        len(lead.split()) > 1
        and (substance.is_personal(lead) or bool(finite_verbs(lead.split(), language)))
        and not any(has_cue(name, lead, language) for name in ("says", "says_that", "post.denial"))
        and not cue("post.refers_back", language).match(normalise(rest))
        and _is_aside(lead, rest, substance)
    )


def _without_tail(sentence: str, substance: Substance, is_post: bool) -> str:
    folded, language = Folded(sentence), substance.language
    plain = masked(folded.plain)
    appeal = pattern(_APPEAL, language).search(plain)
    if appeal and len(plain[: appeal.start()].split()) > _FEWEST_LEFT:
        return folded.before(appeal.start())
    for cut in reversed(list(_LAST_CLAUSE.finditer(plain))):
        head, tail = folded.before(cut.start()), folded.after(cut.start())
        if len(head.split()) < _FEWEST_LEFT or re.search(r'["\d]', plain[cut.start() :]):
            break
        words = tail.lstrip(f" ,،;.-–—{PAUSE}")
        if not _opened(words, language) or is_appeal(words, language):
            return head
        if is_question(words, language) and is_open(words, language) and _asserts(head, language):
            return head  # "..., so why are we silent?"
        if has_cue("post.denial", words, language) or has_cue(
            "clause.condition", sentence, language
        ):
            break
        if not cue("post.comment", language).match(plain, cut.end()):
            continue
        if is_rhetoric(words, language) and not substance.has_detail(words):
            return head
        is_added = pattern(_NEW_CLAUSE, language).match(plain, cut.end())
        is_talk = is_post or substance.is_personal(words)
        if is_added and is_talk and _is_aside(words, head, substance):
            return head
    return sentence


def _asserts(words: str, language: str) -> bool:
    is_frame = pattern("<clause.subordinate>|<clause.condition>|<question.asks>", language)
    is_clause = finite_verbs(words.split(), language) or not cue(
        "clause.preposition", language
    ).match(normalise(words))
    return bool(is_clause) and not (is_frame.match(normalise(words)) or is_open(words, language))


def _is_aside(words: str, rest: str, substance: Substance) -> bool:
    return (
        len(keywords(words, substance.language)) <= _LONGEST_ASIDE
        and substance.is_idle(words)
        and substance.chance(rest) >= POSSIBLE
    )
