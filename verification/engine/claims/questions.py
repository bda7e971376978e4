"""A question that asks whether something is so, as the statement that it is."""

import re

from verification.engine.claims.cues import Folded, cue, pattern
from verification.engine.claims.inversion import in_statement_order
from verification.engine.claims.repairs import as_sentence, masked, uncapitalised
from verification.engine.languages import in_language
from verification.engine.text.normalise import normalise

_LONGEST = 1000  # characters
_MARKS = " ?؟;\u037e!.…"
_WHETHER = r"^(?:<post.audience>[ ,]+)*(?:<question.whether>[ ,:]*)+"
_TAG = r"(?:, *<question.tag>|[ ,]+<question.or_not>)$"
_FILLER = r" ?<question.filler>"
_FRAMED = r"<clause.preposition>[^,]*, ¿?(?P<question>[^,]+)"  # "In 2020, who won"
_INVERTED = r"(?:(?P<frame>[^?]{1,150}?), +)??(?P<question><question.auxiliary> .+)"


def is_question(sentence: str, language: str) -> bool:
    plain = normalise(masked(sentence))
    marks = "?" + "".join(in_language(language, "question", "mark"))
    if re.search(rf"[{marks}][!. ]*$", plain[-20:]) or plain.startswith("¿"):
        return True
    # People leave the mark out, as they do in a search box.
    return not plain.endswith((".", "!", '"')) and bool(cue("question.asks", language).match(plain))


def statement_of(sentence: str, language: str) -> str:
    """Anything but a question that yes or no answers comes back as it is."""
    if len(sentence) > _LONGEST or not is_question(sentence, language):
        return sentence
    asked = sentence.replace("¿", "").replace("¡", "").strip(_MARKS)
    body = Folded(asked).without(pattern(_WHETHER, language))
    body = Folded(body).without(pattern(_TAG, language))
    folded = Folded(body)
    if inverted := pattern(_INVERTED, language).fullmatch(folded.plain):
        frame = folded.group(inverted, "frame")
        stated = in_statement_order(_unhedged(folded.group(inverted, "question"), language))
        if not stated or (frame and is_open(frame, language) and len(frame.split()) < 3):
            return sentence
        body = f"{frame}, {uncapitalised(stated, language)}" if frame else stated
    elif is_open(body, language):
        return sentence
    else:
        body = _unhedged(body, language)
    return as_sentence(body, language) if len(body.split()) > 1 else sentence


def is_open(question: str, language: str) -> bool:
    plain = normalise(masked(question)).strip("¿? ")
    framed = pattern(_FRAMED, language).fullmatch(plain)
    asked = [plain, framed["question"]] if framed else [plain]
    return any(map(cue("question.open", language).search, asked))


def _unhedged(question: str, language: str) -> str:
    if masked(question) != question:
        return question
    return Folded(question).without(pattern(_FILLER, language)).strip(" ,")
