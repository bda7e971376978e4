"""What a post says, without what its app shows around it: the account, the time and the counts."""

import re

from verification.engine.languages import LANGUAGES, in_any_language, in_language, tables
from verification.engine.text.normalise import normalise

_APP_WORDS = {
    word
    for phrase in (
        *in_any_language("screenshot", "furniture"),
        *(
            name
            for code in LANGUAGES
            for month in tables(code)["month"]
            for name in in_language(code, "month", month)
        ),
    )
    for word in re.findall(r"[^\W\d_]+", normalise(phrase))
}
_TIME = r"\[?\d{1,2}:\d\d(?:\?\])?"
_AGE_OR_COUNT = re.compile(rf"{_TIME}|^\[?\d\d?(?:\?\])? ?[^\W\d_]$|^[\d.,]+K$")
_HANDLE = re.compile(r"(?<!\w)@\w{3,}")
_SIGNED = re.compile(r"(?<!\w)@\w{3,}\S*(?:\W+\d\S*(?: \S+){0,2}|\W+\S+ \d\S*)?\W*$|^\W*@\w+\W*\|")
# A chat app sets the time into the message's last line.
_SENT_AT = re.compile(rf"(?:(?<=[.!?؟۔;])| \|) {_TIME}(?: ?\S{{1,4}}){{0,2}}$")
_ANSWERS = re.compile(
    rf"(?:{'|'.join(map(normalise, in_any_language('screenshot', 'answers')))}) ?@"
)
_FEWEST_WORDS = 5  # of a paragraph that is not a name or a button
_LONGEST_BYLINE = 9  # words


def is_furniture(line: str) -> bool:
    """Whether it is an account's line, a time, a row of counts, hashtags or buttons."""
    if all(word.startswith("#") for word in line.split()):
        return True
    if _ANSWERS.match(normalise(line)):
        return True
    if _SIGNED.search(line) and len(line.split()) <= _LONGEST_BYLINE:
        return not re.search(r"\w@|@\w+[.!?؟۔]$", line)
    if (handle := _HANDLE.search(line)) and len(line.split()) <= _LONGEST_BYLINE:
        line = line[handle.end() :] if _words(line[handle.end() :]) else line
    words = _words(line)
    if not words:  # a figure alone may end a sentence
        return bool(_AGE_OR_COUNT.search(line)) or len(line.split()) > 2
    known = sum(word in _APP_WORDS for word in words)
    is_dated = bool(re.match(rf"\W*{_TIME}", line)) and 2 * known >= len(words)
    ends_sentence = len(words) < 3 and line.endswith((".", "!", "?", "؟", "۔"))
    return is_dated or (3 * known >= 2 * len(words) and not ends_sentence)


def _words(line: str) -> list[str]:
    return [word for word in re.findall(r"[^\W\d_]+", normalise(line)) if len(word) > 1]


def post_in(text: str) -> str:
    """The paragraphs that somebody wrote. Short lines stay if they follow one, or are all."""
    paragraphs = [_SENT_AT.sub("", line) for line in text.splitlines()]
    kept: list[str] = []
    follows_prose = False
    for paragraph in paragraphs:
        # A meme's second line may be a date, and an app's own dates are seldom in capitals.
        goes_on = follows_prose and kept[-1].isupper() and paragraph.isupper()
        if is_furniture(paragraph) and not (goes_on and len(_words(paragraph)) > 1):
            follows_prose = False
        elif follows_prose or _is_prose(paragraph):
            kept.append(paragraph)
            follows_prose = True
    return "\n".join(kept or (line for line in paragraphs if not is_furniture(line)))


def _is_prose(paragraph: str) -> bool:
    words = max(len(cell.split()) for cell in paragraph.split(" | "))
    return words >= _FEWEST_WORDS or (words > 1 and paragraph.endswith((".", "!", ":", "۔")))
