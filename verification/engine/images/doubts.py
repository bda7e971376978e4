"""A figure that may have been misread is written "[40?]" until a person corrects it."""

import re

from verification.engine.text.language import detect_language
from verification.engine.text.sentences import split_sentences

_DOUBTFUL = re.compile(r"\[(?=[^\[\]\n]{0,40}[\d⁰¹²³⁴-⁹])([^\[\]\n]{1,40})\?\]")


def in_doubt(figure: str) -> str:
    return f"[{re.sub(r'[][]', '', figure)[:40]}?]"


def doubtful_figures(text: str) -> list[str]:
    return _DOUBTFUL.findall(text)


def sure_part(text: str) -> str:
    """With a blank of the same length for each doubtful figure."""
    return _DOUBTFUL.sub(lambda found: _blank(found[0]), text)


def without_doubtful_figures(text: str) -> str:
    """Each goes with its sentence, since a model takes "spent [__] dinars" to deny any amount.

    The length stays, so that places in it are places in the text that is shown.
    """
    if not _DOUBTFUL.search(text):
        return text
    sure = sure_part(text)
    letters = list(sure)
    for start, end in split_sentences(sure, detect_language(sure)):
        if "_]" in sure[start:end]:
            letters[start:end] = _blank(sure[start:end])
    return "".join(letters)


def _blank(text: str) -> str:
    return f"[{'_' * (len(text) - 2)}]"


def without_doubt_marks(text: str) -> str:
    return _DOUBTFUL.sub(r"\1", text)
