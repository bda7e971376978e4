"""A figure that may have been misread is written "[40?]" until a person corrects it."""

import re

_DOUBTFUL = re.compile(r"\[(?=[^\[\]\n]{0,40}[\d⁰¹²³⁴-⁹])([^\[\]\n]{1,40})\?\]")


def in_doubt(figure: str) -> str:
    return f"[{re.sub(r'[][]', '', figure)[:40]}?]"


def doubtful_figures(text: str) -> list[str]:
    return _DOUBTFUL.findall(text)


def without_doubtful_figures(text: str) -> str:
    """Of the same length, so that places in it are places in the text that is shown."""
    return _DOUBTFUL.sub(lambda found: f"[{'_' * (len(found[0]) - 2)}]", text)


def without_doubt_marks(text: str) -> str:
    return _DOUBTFUL.sub(r"\1", text)
