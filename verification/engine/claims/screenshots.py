"""The claims of an image: those of its caption, of the post that it shows, and of any replies."""

import re

from verification.engine.claims.core import core_claim
from verification.engine.claims.substance import POSSIBLE, Substance
from verification.engine.images.doubts import doubtful_figures, in_doubt, without_doubt_marks
from verification.engine.images.posts import posts_in
from verification.engine.text.words import keywords
from verification.engine.tools import Tools

_LONGEST_POST = 700  # characters; a longer text is taken a paragraph at a time
_MOST_PARAGRAPHS = 3
_MOST_REPLIES = 10  # that are looked at
_FEWEST_KEYWORDS = 2


def claims_of(caption: str, text: str, language: str, tools: Tools) -> list[str]:
    """A reply is a claim of its own if it states something. Most are only remarks."""
    post, *replies = (_pieces(one, language) for one in posts_in(text))
    substance = Substance(language, tools)
    replied = [piece for reply in replies for piece in reply][:_MOST_REPLIES]
    stated = (
        piece for piece in replied if substance.chance(without_doubt_marks(piece)) >= POSSIBLE
    )
    return [_core(piece, language, tools) for piece in (caption, *post, *stated) if piece]


def _pieces(post: str, language: str) -> list[str]:
    pieces = [post]
    if len(post) > _LONGEST_POST:
        longest = sorted(post.splitlines(), key=len, reverse=True)[:_MOST_PARAGRAPHS]
        pieces = sorted(longest, key=post.index)
    return [piece for piece in pieces if len(keywords(piece, language)) >= _FEWEST_KEYWORDS]


def _core(text: str, language: str, tools: Tools) -> str:
    """The marks of doubt are off meanwhile, or they would be taken for the ends of questions."""
    core = core_claim(without_doubt_marks(text), language, tools)
    for figure in set(doubtful_figures(text)):
        core = re.sub(rf"(?<![\d\[]){re.escape(figure)}(?![.,]?\d)", lambda f: in_doubt(f[0]), core)
    return core
