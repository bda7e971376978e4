"""What a post says, without what its app shows around it: the account, the time and the counts."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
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
_ANSWERS, _LIKED, _NOTICES, _AGES = (
    f"(?:{'|'.join(map(normalise, in_any_language('screenshot', key)))})"
    for key in ("answers", "liked", "notices", "ages")
)
_ABOUT_POST = re.compile(rf"{_ANSWERS} ?@|{_LIKED} (?:\S+ ){{1,4}}\S*\d\S*(?: \w+){{1,3}}$")
_NOTICE = re.compile(rf"(?:\S{{1,2}} )?{_NOTICES}")  # after a padlock, perhaps
_ASIDE = re.compile(r"\(.*\)")
_USER_NAME = re.compile(r"[a-z][a-z\d._]+")
_STOPS = (".", "!", "?", "؟", "۔")
_NAME_AND_AGE = re.compile(rf"(\D+?)\W+\d\d?\W*{_AGES}")
_FEWEST_WORDS = 5  # of a paragraph that is not a name or a button
_LONGEST_BYLINE = 9  # words


def is_furniture(line: str) -> bool:
    """Whether it is an account's line, a time, a row of counts, hashtags or buttons."""
    if _is_hashtags(line) or _ABOUT_POST.match(normalise(line)) or _is_name_and_age(line):
        return True
    if _ASIDE.fullmatch(line) and is_label(line[1:-1]):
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
    ends_sentence = len(words) < 3 and line.endswith(_STOPS)
    return is_dated or (3 * known >= 2 * len(words) and not ends_sentence)


def is_label(line: str) -> bool:
    """Whether it is short and no sentence, like an account's name or a button."""
    is_sentence = line.endswith(_STOPS) and not re.search(rf"\.\.$|{_TIME}.{{,7}}$", line)
    return len(line.split()) <= _LONGEST_BYLINE and not is_sentence


def as_aside(line: str) -> str:
    """Round brackets say that it is the app's. A person can see that, and take them off."""
    return f"({line})" if is_label(line) and not is_furniture(line) else line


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

    Short lines stay if they follow a paragraph, or are all that there is. A heading above the
    post's date may be only a name, so it is put among the replies.
    """
    posts: list[list[str]] = []
    follows_prose, is_over = False, True
    lines = [*_without_names([n for n in text.splitlines() if not _NOTICE.match(normalise(n))])]
    for line in lines:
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
    if len(posts) > 1 and len(posts[0]) == 1 and _is_heading(posts[0][0], posts[1][0], lines):
        posts[:2] = posts[1], posts[0]
    short = (_SENT_AT.sub("", line) for line in lines)
    return [*map("\n".join, posts)] or ["\n".join(filterfalse(is_furniture, short))]


def _without_names(lines: Sequence[str]) -> Iterator[str]:
    """An app repeats an account's name above its post, or as the post's first word."""
    counts = Counter(lines)
    for line in lines:
        first, _space, rest = line.partition(" ")
        if rest and counts[first] and _USER_NAME.fullmatch(first):
            yield rest
        else:
            yield as_aside(line) if counts[line] > 1 else line


def _is_heading(first: str, second: str, lines: Sequence[str]) -> bool:
    """Whether only a date stands between them, as it does under a long name or a headline."""
    if not (is_label(first) and first in lines and second in lines):
        return False
    between = lines[lines.index(first) + 1 : lines.index(second)]
    if len(between) != 1 or " | " in (date := between[0]):
        return False
    return not (is_time(date) or _HANDLE.search(date) or _is_name_and_age(date))


def _is_prose(paragraph: str) -> bool:
    words = max(len(cell.split()) for cell in paragraph.split(" | "))
    return words >= _FEWEST_WORDS or (words > 1 and paragraph.endswith((".", "!", ":", "۔")))
