"""A post's sentences, without what its platform added: emoji, tags, links and timestamps."""

import re
import unicodedata
from collections.abc import Iterator
from html import unescape

from verification.engine.claims.chatter import PAUSE, has_chatter
from verification.engine.claims.clauses import finite_verbs, verb_place
from verification.engine.claims.cues import Folded, cue, has_cue, is_cue, pattern
from verification.engine.claims.repairs import masked
from verification.engine.claims.substance import Substance
from verification.engine.text.normalise import normalise, single_spaced
from verification.engine.text.sentences import split_sentences

_INVISIBLE = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff\ufe0e\ufe0f\u20e3]")
_STYLED = re.compile("[\U0001d400-\U0001d7ff\uff01-\uff5e]+")
_PICTURE = "\U0001f000-\U0001faff\u2600-\u27bf\u2b00-\u2bff\u231a-\u23ff\u25a0-\u25ff\u2934\u2935"
_EMOJI = re.compile(
    f"[{_PICTURE}][{_PICTURE}\u200d\U000e0020-\U000e007f ]*|(?<!\\S)(?:[:;]-?[()DP]+|<3)(?!\\S)"
)
# Faces and the like comment on what has been said. Other emoji may illustrate a word in mid-phrase.
_FEELING = re.compile("[\U0001f600-\U0001f64f\U0001f910-\U0001f92f\U0001f970-\U0001f97a💀🔥👏👀❤]")
_LINK = re.compile(r"(?:https?://|\b(?:t\.co|bit\.ly|youtu\.be|pic\.twitter\.com)/)\S+")
_EMPHASIS = re.compile(r"(?<![\w*])([*_~]{1,2})(?=[^\s*_~])([^*_~\n]{1,600})(?<=\S)\1(?![\w*])")
_DAY = r"\d{1,4}[/.-]\d{1,2}(?:[/.-]\d{2,4})?"
_TIME = r"\d{1,2}:\d\d(?::\d\d)?(?:\s?(?:[apAPπμ]\.? ?[mMμ]\.?|[صم])(?!\w))?"
_STAMP = rf"(?:{_DAY}[,،]? {_TIME}|{_TIME}[,،]? {_DAY})"
_SENDER = r"(?:[^:\n]{1,40}:(?!\d))?"
_HEADER = re.compile(
    rf"\[(?:{_STAMP}|{_TIME})\] ?{_SENDER}|^{_STAMP} [-–] {_SENDER}"  # a chat
    rf"|^[^\n:]{{1,40}}, \[{_STAMP}\]|^{_TIME}$|^{_TIME} · .*"
    r"|^RT @\w+:?|^[^\n@]{0,40}@\w+ · .{1,20}$"  # a timeline
    r"|^(?:>+|[•*-]) |^\d{1,2}/\d{0,2}[.)]? (?=[A-ZΑ-Ω])|\(\d{1,2}/\d{1,2}\)$",  # lists and threads
    re.MULTILINE,
)
_LABEL = r"^\W*<post.label>[\])]*(?: *[:|-]| *$|(?<=[\])]))|\(?<post.credit>:? *@\w+\)?"
_ADDRESS = r"\W*(?:<post.label>\W*$|(?:(?:<post.greeting>|<post.audience>) ?){1,3}(?:[,!.]|$))"
_TAG = r"(?<![\w&/])(?:#(?!\d+\b)|\.?@)\w+"
_TAGS = re.compile(rf"{_TAG}(?:,? +{_TAG})*")
_SHORT_FORM = re.compile(r"\b[A-ZΑ-Ω][a-zα-ω]{0,3}\.$")
_CAMEL = re.compile(r"(?<=[a-zα-ω]{2})(?=[A-ZΑ-Ω][a-zα-ω])|_")
_ENOUGH_FOR_CLAUSE = 4  # words


def is_post(text: str, language: str) -> bool:
    """Whether it addresses its readers, as a post, a forward or a speech does and news does not."""
    outside = masked(text)
    if _EMOJI.search(outside) or re.search(r"(?<!\S)#[^\W\d]\w|[!?؟]!|![?؟]|^RT @", outside):
        return True
    if re.search(rf"\[{_STAMP}\]|^{_STAMP} [-–] ", text, re.MULTILINE):
        return True
    sentences = [normalise(outside[start:end]) for start, end in split_sentences(outside, language)]
    if not sentences or pattern(_ADDRESS, language).match(sentences[0]):
        return bool(sentences)
    # An order opens with its verb, unlike "They hope to spread the word".
    appeal = cue("post.appeal", language).search(sentences[-1])
    return bool(appeal and (verb_place(language) == "last" or appeal.start() <= 1))


def without_markup(text: str, language: str) -> str:
    """Each emoji leaves a `PAUSE`, or two for a feeling: it may stand for a full stop."""
    text = _INVISIBLE.sub("", re.sub(r"&(?:amp|quot|lt|gt|#39);", lambda e: unescape(e[0]), text))
    text = _STYLED.sub(lambda styled: unicodedata.normalize("NFKC", styled[0]), text)
    text = "\n".join(single_spaced(line) for line in text.splitlines())
    text = _HEADER.sub("\n", _EMPHASIS.sub(r"\2", _LINK.sub(f" {PAUSE} ", text)))
    text = text.replace("‼", "!!").replace("⁉", "?!")
    text = _EMOJI.sub(lambda emoji: f" {PAUSE * (1 + bool(_FEELING.search(emoji[0])))} ", text)
    lines = (Folded(line).without(pattern(_LABEL, language)) for line in text.splitlines())
    untagged = (single_spaced(_without_tags(line, language)) for line in lines)
    return "\n".join(filter(None, untagged))


def sentences_of(text: str, substance: Substance) -> list[str]:
    """The sentences of `without_markup`'s text. A quotation is never cut."""
    found: list[str] = []
    for piece, gap in _pieces(text, substance.language):
        last = found[-1] if found else ""
        in_quotation = masked(f"{last} x").endswith('"')
        is_cut = in_quotation or (not gap and _ends_in_short_form(last, substance.language))
        if last and (is_cut or (gap and _runs_on(last, gap, piece, substance))):
            found[-1] += f" {PAUSE} {piece}" if gap else f" {piece}"
        elif any(map(str.isalnum, piece)):
            found.append(piece)
        elif found:
            found[-1] += piece
    return found


def _pieces(text: str, language: str) -> Iterator[tuple[str, str]]:
    """Each piece, with the emoji or line's end before it, unless a full stop is there."""
    for gap, run in re.findall(f"([{PAUSE}\\s]*)([^{PAUSE}\n]*)", text):
        for at, (start, end) in enumerate(split_sentences(run, language)):
            for again, piece in enumerate(re.split(r"(?<=[!?؟][!?؟]) +", run[start:end])):
                yield piece, gap if at == again == 0 else ""


def _ends_in_short_form(text: str, language: str) -> bool:
    """The splitter takes "The poet G. X." for a sentence."""
    return bool(_SHORT_FORM.search(text[-8:])) and not finite_verbs(text.split(), language)


def _runs_on(before: str, gap: str, after: str, substance: Substance) -> bool:
    language = substance.language
    left, right = before.replace(PAUSE, "").split(), after.split()
    if before.endswith((".", "!", "?", "؟", "۔", ";", "…")):
        return False
    if before.endswith((",", ":", "،")) or after[0] in ",:،.!?؟۔":
        return True
    if is_cue("post.needs_more", left[-1], language):
        return True
    is_whole = len(left) > _ENOUGH_FOR_CLAUSE and finite_verbs(left, language)
    if is_whole and PAUSE * 2 in gap and len(right) > 1 and substance.is_idle(after):
        return is_cue("post.needs_more", right[0], language)
    if after[0].islower():
        return True
    if has_chatter(before, language) or has_chatter(after, language):
        return False
    if _heads_list(before, language):
        return True
    if after[0].isupper() and (finite_verbs(left, language) or before.isupper()):
        return len(left) < 3 and not before.isupper()
    if min(len(left), len(right)) >= _ENOUGH_FOR_CLAUSE:
        return False
    is_cry = len(left) > 1 and not has_cue("clause.negation", before, language)
    return not (is_cry and len(right) >= _ENOUGH_FOR_CLAUSE and substance.is_idle(before))


def _heads_list(text: str, language: str) -> bool:
    heading, colon, _ = text.partition(f": {PAUSE}")
    return bool(colon) and not has_chatter(heading, language)


def _without_tags(line: str, language: str) -> str:
    def replace(run: re.Match[str]) -> str:
        tags = re.findall(_TAG, run[0])
        before, after = line[: run.start()][-80:].rstrip(), line[run.end() :][:80]
        opens = not before or before.endswith((PAUSE, ".", "!", "?", "؟", "۔"))
        closes = not after.strip() or after.lstrip().startswith(PAUSE)
        if opens:
            return f"{PAUSE} {_word(tags[-1])}" if _is_subject(tags[-1], after, language) else PAUSE
        if closes:
            return f"{_word(tags[0]) if _is_unfinished(before, language) else ''} {PAUSE}"
        if len(tags) > 1 and "," not in run[0] and not _is_unfinished(before, language):
            return PAUSE
        return re.sub(_TAG, lambda tag: _word(tag[0]), run[0])

    return _TAGS.sub(replace, line)


def _is_subject(tag: str, after: str, language: str) -> bool:
    """ "#Orlen has no army" needs its tag, and "#Orlen The army is gone" does not."""
    if after.startswith(("'", "’")):
        return True
    following = next(iter(after.split()), "")
    if not following[:1].isalpha() or following[0].isupper():
        return False
    if following[0].islower():
        return not is_cue("clause.determiner", following, language)
    return tag[0] == "#" or is_cue("post.after_name", following, language)


def _is_unfinished(before: str, language: str) -> bool:
    words = before.split()
    ends_with_verb = finite_verbs(words, language) == [len(words) - 1]
    lacks_object = ends_with_verb and len(words) < _ENOUGH_FOR_CLAUSE
    return is_cue("post.needs_more", words[-1], language) or (
        lacks_object and verb_place(language) != "last"
    )


def _word(tag: str) -> str:
    return _CAMEL.sub(" ", tag.lstrip(".#@")).strip()
