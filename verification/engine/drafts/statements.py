"""Every statement of a text that can be checked, and the likeliest among them."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from verification.engine.claims.checkworthy import CheckworthyRecord, CheckworthyTask
from verification.engine.claims.cues import cue
from verification.engine.claims.questions import is_question
from verification.engine.claims.repairs import masked
from verification.engine.drafts.lines import is_heading
from verification.engine.drafts.outline import Outline, Sign, Span
from verification.engine.learning.training import predict
from verification.engine.text.names.mentions import Name
from verification.engine.text.normalise import normalise
from verification.engine.text.quantities.figures import COUNT, DATE, find_figures
from verification.engine.text.sentences import split_sentences
from verification.engine.tools import Tools

MOST_SENTENCES = 4000  # each may cost a pass of the encoder
_DATELINE = re.compile(
    r"[^.!?\d]{0,50}\([^()]{2,25}\) ?[-–—:] ?|[A-Z][A-Z ,.]{2,30}(?: [-–—]|:) "
    r"|[-•*●]{1,3} |\([A-Z]+\) ?"
    r"|[\u0621-\u06d3]+(?: [\u0621-\u06d3]+)? [-–—] "  # a city, in a script without capitals
)
# The splitter runs on after a stray bracket or quotation mark. Two dots may be a pause or an end.
_MISSED_END = re.compile(r"(?:(?P<sure>[?؟۔]!?)|(?<=[\u0621-\u06d3])\.\.)(?P<space> +)(?=[^a-z ])")
_RUN_ON = 200  # characters
_FEWEST_WORDS, _WORDS_OF_LABEL = 4, 6
_QUOTED = re.compile('"{20}')  # in masked text: more than a title or a term
# The chance of being worth a check that a sentence needs, by what else speaks for it.
_WITH_STRONG_SIGN, _WITH_SIGN, _PLAIN, _SUPPOSED_FIGURE, _OPINION = 0.02, 0.1, 0.15, 0.3, 0.5


@dataclass(frozen=True)
class Sentence:
    start: int
    end: int
    text: str
    names: Sequence[Name]
    signs: tuple[Sign, ...] = ()
    is_heading: bool = False  # a line of its own above another, with no full stop
    chance: float = 0  # of being worth a check, by the model `checkworthy`


def read_sentences(
    text: str, language: str, spoken: Outline, names: Sequence[Name], tools: Tools
) -> list[Sentence]:
    """Without speakers' labels, datelines and bullets."""
    starts, sentences = [name.start for name in names], []
    for start, end in list(_spans(text, language, spoken))[:MOST_SENTENCES]:
        own = names[bisect_left(starts, start) : bisect_left(starts, end)]
        is_line = text[start - 1 : start] in "\n" and text[end : end + 1] == "\n"
        heads = is_line and is_heading(text[start:end])
        sentence = Sentence(start, end, text[start:end], own, is_heading=heads)
        sentences.append(replace(sentence, signs=tuple(_signs(sentence, language))))
    records = [CheckworthyRecord(text=one.text, lang=language) for one in sentences]
    answers = predict(CheckworthyTask(), tools.models["checkworthy"], records, tools)
    return [
        replace(one, chance=answer.score) for one, (answer,) in zip(sentences, answers, strict=True)
    ]


def is_statement(sentence: Sentence, language: str) -> bool:
    plain, signs = normalise(sentence.text), set(sentence.signs)

    def has(name: str) -> bool:
        return bool(cue(name, language).search(plain))

    if len(plain.split()) < _FEWEST_WORDS - bool(signs & {Sign.FIGURE, Sign.CAUSE}):
        return False
    if is_question(sentence.text, language) and not _QUOTED.search(masked(sentence.text)):
        return False
    if has("statement.speech"):
        return True
    if Sign.QUOTE in signs:
        return sentence.chance >= _WITH_STRONG_SIGN
    if plain.endswith(":") and Sign.FIGURE not in signs:
        return False
    # A figure makes no fact of "I believe they will lose 30 seats", or of what may never happen.
    if has("view") or has("statement.supposed"):
        return sentence.chance >= (_SUPPOSED_FIGURE if Sign.FIGURE in signs else _OPINION)
    is_opinion = has("praise") or has("statement.opinion")
    is_courtesy = cue("post.greeting", language).match(plain) or has("statement.courtesy")
    if Sign.FIGURE in signs and not (is_opinion or is_courtesy):
        return sentence.chance >= _WITH_STRONG_SIGN
    if Sign.FIGURE in signs:  # in words, it is often only a manner of speaking: "just once"
        return sentence.chance >= (_WITH_SIGN if re.search(r"\d", plain) else _SUPPOSED_FIGURE)
    # A subhead or a byline, such as "Where the money went".
    is_label = sentence.is_heading and sentence.start and len(plain.split()) <= _WORDS_OF_LABEL
    if is_opinion or is_courtesy or is_label:
        return sentence.chance >= _OPINION
    is_of_someone = any(name.kind == "PER" and " " in name.text for name in sentence.names)
    if (Sign.DATE in signs or is_of_someone) and not has("post.personal"):
        return sentence.chance >= _WITH_STRONG_SIGN
    return sentence.chance >= (_WITH_SIGN if signs else _PLAIN)


def _spans(text: str, language: str, spoken: Outline) -> Iterator[Span]:
    for line in re.finditer(".+", text):
        turn = spoken.turn_at(line.start())
        first = max(line.start(), turn.spoken_from if turn else 0)
        if dateline := _DATELINE.match(text, first, line.end()):
            first = dateline.end()
        words = text[first : line.end()]
        unquoted = masked(words)
        for start, end in split_sentences(words, language):
            for gap in _MISSED_END.finditer(unquoted, start, end):
                if gap["sure"] or end - start > _RUN_ON:
                    yield first + start, first + gap.start("space")
                    start = gap.end()
            yield first + start, first + end


def _signs(sentence: Sentence, language: str) -> Iterator[Sign]:
    plain = normalise(sentence.text)
    figures = find_figures(sentence.text, language)
    # In several languages, "one" is also "a".
    dimensions = {f.dimension for f in figures if (f.dimension, f.values) != (COUNT, (1,))}
    if dimensions - {DATE}:
        yield Sign.FIGURE
    if DATE in dimensions or cue("statement.time", language).search(plain):
        yield Sign.DATE
    if _QUOTED.search(masked(sentence.text)) or cue("statement.speech", language).search(plain):
        yield Sign.QUOTE
    if sentence.names:
        yield Sign.NAME
    if cue("statement.superlative", language).search(plain):
        yield Sign.SUPERLATIVE
    if cue("statement.cause", language).search(plain):
        yield Sign.CAUSE
