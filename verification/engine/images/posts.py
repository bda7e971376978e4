"""What a post says, without what its app shows around it: the account, the time and the counts."""

import re
from itertools import filterfalse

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
_HANDLE = re.compile(r"(?<!\w)(?:@\w{3,}|[^\W_]+_\w+)")  # its @ may be misread as a letter
_AFTER_HANDLE = r"\W+\d\S*(?: \S+){0,2}|\W+\S+ \W?\d\S*(?: \w+)?|\W+\w{1,2}"
_SIGNED = re.compile(rf"{_HANDLE.pattern}\S*(?:{_AFTER_HANDLE})?\W*$|^\W*@\w+\W*\|")
# A chat app sets the time into the message's last line.
_SENT_AT = re.compile(rf"(?:(?<=[.!?؟۔;])| \|) {_TIME}(?: ?\S{{1,4}}){{0,2}}$")
_ANSWERS = re.compile(
    rf"(?:{'|'.join(map(normalise, in_any_language('screenshot', 'answers')))}) ?@"
)
_AGES = "|".join(map(normalise, in_any_language("screenshot", "ages")))
_NAME_AND_AGE = re.compile(rf"(\D+?)\W+\d\d?\W*(?:{_AGES})")
_FEWEST_WORDS = 5  # of a paragraph that is not a name or a button
_LONGEST_BYLINE = 9  # words


def is_furniture(line: str) -> bool:
    """Whether it is an account's line, a time, a row of counts, hashtags or buttons."""
    if _is_hashtags(line) or _ANSWERS.match(normalise(line)) or _is_name_and_age(line):
        return True
    if (signed := _SIGNED.search(line)) and len(line.split()) <= _LONGEST_BYLINE:
        before, after = line[: signed.start()].split(), signed[0].split()[1:]
        # A sentence may come to the margin just after it has named an account.
        runs_on = len(before) > 2 and before[-1].islower() and all(map(str.isalpha, after))
        return not (runs_on or re.search(r"\w@|[@_]\w+[.!?؟۔]$", line))
    if (handle := _HANDLE.search(line)) and len(line.split()) <= _LONGEST_BYLINE:
        line = line[handle.end() :] if _words(line[handle.end() :]) else line
    # In a row of counts or buttons, an icon is read as a letter or two.
    words = [word for word in _words(line) if len(word) > 2 or line.count(" | ") < 2]
    if not words:  # a figure alone may end a sentence
        return bool(_AGE_OR_COUNT.search(line)) or len(line.split()) > 2
    known = sum(word in _APP_WORDS for word in words)
    is_dated = bool(re.match(rf"\W*{_TIME}", line)) and 2 * known >= len(words)
    ends_sentence = len(words) < 3 and line.endswith((".", "!", "?", "؟", "۔"))
    return is_dated or (3 * known >= 2 * len(words) and not ends_sentence)


def is_time(text: str) -> bool:
    return bool(re.fullmatch(rf"\S?{_TIME}(?: ?\S{{1,4}}){{0,2}}", text))


def _is_hashtags(line: str) -> bool:
    return all(word.startswith("#") for word in line.split())


def _is_name_and_age(line: str) -> bool:
    if not (found := _NAME_AND_AGE.fullmatch(normalise(line))):
        return False
    name = line.split()[: len(found[1].split())]
    is_set_off = bool(re.search(r"[·|:.<>-]\W*\d|\d\W*[·|:.<>-]", line))
    return len(name) < _FEWEST_WORDS and (is_set_off or name[-1].istitle())


def _words(line: str) -> list[str]:
    return [word for word in re.findall(r"[^\W\d_]+", normalise(line)) if len(word) > 1]


def posts_in(text: str) -> list[str]:
    """What was written: the post, and then each reply. The app's own lines stand between them.

    Short lines stay if they follow a paragraph, or are all that there is.
    """
    posts: list[list[str]] = []
    follows_prose, is_over = False, True
    for line in text.splitlines():
        paragraph = _SENT_AT.sub("", line)
        # A meme's second line may be a date, and an app's own dates are seldom in capitals.
        goes_on = follows_prose and posts[-1][-1].isupper() and paragraph.isupper()
        if is_furniture(paragraph) and not (goes_on and len(_words(paragraph)) > 1):
            follows_prose, is_over = False, is_over or not _is_hashtags(paragraph)
        elif follows_prose or _is_prose(paragraph):
            if is_over:
                posts.append([])
            posts[-1].append(paragraph)
            is_over = paragraph != line
            follows_prose = not is_over
    short = (_SENT_AT.sub("", line) for line in text.splitlines())
    return [*map("\n".join, posts)] or ["\n".join(filterfalse(is_furniture, short))]


def _is_prose(paragraph: str) -> bool:
    words = max(len(cell.split()) for cell in paragraph.split(" | "))
    return words >= _FEWEST_WORDS or (words > 1 and paragraph.endswith((".", "!", ":", "۔")))
