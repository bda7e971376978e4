"""What an element's markup and heading say about it: story, furniture, comments or hidden."""

import re
from enum import IntEnum, auto
from functools import lru_cache

from verification.engine.languages import in_any_language
from verification.engine.retrieval.extraction.visibility import Attributes, Visibility
from verification.engine.text.words import words


class ElementRole(IntEnum):
    PLAIN = auto()
    STORY = auto()
    FURNITURE = auto()  # menus, adverts, captions, boxes of other stories
    TEASER = auto()  # a linked headline with a line or two about another page
    COMMENTS = auto()
    NOTICE = auto()  # a dialog about cookies, logging in or paying
    HIDDEN = auto()


APART = frozenset(ElementRole) - {
    ElementRole.PLAIN,
    ElementRole.STORY,
}  # not part of the text around them
_BY_TAG = {"article": ElementRole.STORY, "dialog": ElementRole.NOTICE} | dict.fromkeys(
    ("aside", "footer", "header", "figcaption", "address", "menu"), ElementRole.FURNITURE
)
_BY_ARIA = dict.fromkeys(("dialog", "alertdialog"), ElementRole.NOTICE) | dict.fromkeys(
    ("navigation", "complementary", "contentinfo", "banner", "menu", "search", "note"),
    ElementRole.FURNITURE,
)
_BY_ITEMPROP = {
    "articleBody": ElementRole.STORY,
    "comment": ElementRole.COMMENTS,
    "author": ElementRole.FURNITURE,
}
# The attributes besides the class that bear on a role.
_TELLING = frozenset(("id", "style", "hidden", "aria-hidden", "role", "rel", "itemprop"))

_STORY = re.compile(
    r"(article|entry|post|story|news)-?(body|content|text|details?)(?!\S)|mw-parser-output"
)
_COMMENTS = re.compile(
    r"comment(?!ary|ator)|comentario|disqus|\b(respond|replies|responses|talkback|sxolia)\b"
)
_NOTICE = re.compile(
    r"cookie|consent|gdpr|onetrust|didomi|\b(cmp|modal|popup|login|signin|regwall)\b"
)
_FURNITURE = re.compile(
    r"side-?bar|footer|related|recommend|newsletter|bread-?crumb|caption|outbrain|taboola|ticker"
    r"|advert|byline|copyright|trending|popular|most-?(read|viewed)|(read|see)-?(also|more|next)"
    r"|\b(nav|navbar|navbox|navigation|menu|share|shares|sharing|sharedaddy|social|ads?|promo|tags"
    r"|author|bio|meta|credit|teaser|latest|breaking|pagination|pager|toolbar|subscribe|signup"
    r"|subscription|banner|date|timestamp|dateline|toc|reflist|references?|editsection|noprint"
    r"|catlinks|hatnote|signature|widget|relacionad[ao]s|more-(news|stories|on|from))\b"
)
_BY_NAME = {
    ElementRole.COMMENTS: _COMMENTS,
    ElementRole.NOTICE: _NOTICE,
    ElementRole.FURNITURE: _FURNITURE,
    ElementRole.STORY: _STORY,
}
# Among the roles of one element's several names.
_PRECEDENCE = ElementRole.COMMENTS, ElementRole.NOTICE, ElementRole.STORY, ElementRole.FURNITURE
_NUMBER = re.compile("[0-9]+")
# Class names that describe a page's state or subject, and not the element that carries them.
_BESIDE_THE_POINT = re.compile(
    r"(?<!\S)(tag|category|has|no|with|without|is|format|type|status|elementor|js-has)-\S*|\S*:\S*"
)
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])|_+")


def phrases(key: str) -> frozenset[str]:
    """One list of the language files' `page` table, as `words` spells it."""
    return frozenset(" ".join(words(phrase)) for phrase in in_any_language("page", key))


_OTHER_STORIES = phrases("other_stories")
_READERS = phrases("comments")


class Roles:
    """Of one page's elements. Most differ only in their class, so each class is judged once."""

    def __init__(self, visibility: Visibility) -> None:
        self.visibility = visibility
        self._known: dict[tuple[str, str | None], ElementRole] = {}

    def of(self, tag: str, attributes: Attributes) -> ElementRole:
        if not _TELLING.isdisjoint(attributes):
            return _role_of(tag, attributes, self.visibility)
        key = tag, attributes.get("class")
        if (role := self._known.get(key)) is None:
            role = self._known[key] = _role_of(tag, attributes, self.visibility)
        return role


def _role_of(tag: str, attributes: Attributes, visibility: Visibility) -> ElementRole:
    if visibility.hides(attributes):
        return ElementRole.HIDDEN
    get = attributes.get
    name = _NUMBER.sub("0", (get("id") or "")[:80])  # "post-12" is known from "post-11"
    named = _role_of_names(f"{(get('class') or '')[:300]} {name}")
    if named in APART:
        return named
    if get("rel") == "author":
        return ElementRole.FURNITURE
    return (
        _BY_ITEMPROP.get(get("itemprop") or "")
        or _BY_ARIA.get(get("role") or "")
        or _BY_TAG.get(tag, named)
    )


def role_of_heading(text: str) -> ElementRole:
    """What a line such as "Most read" or "12 comments" announces."""
    return ElementRole.PLAIN if len(text) > 32 else _role_of_phrase(text)


@lru_cache(maxsize=1024)
def _role_of_phrase(text: str) -> ElementRole:
    phrase = " ".join(word for word in words(text) if not word.isdigit())
    if phrase in _READERS:
        return ElementRole.COMMENTS
    return ElementRole.FURNITURE if phrase in _OTHER_STORIES else ElementRole.PLAIN


@lru_cache(maxsize=8192)
def _role_of_names(names: str) -> ElementRole:
    found = set(map(_role_of_name, names.split()))
    return next((role for role in _PRECEDENCE if role in found), ElementRole.PLAIN)


@lru_cache(maxsize=8192)
def _role_of_name(name: str) -> ElementRole:
    name = _BESIDE_THE_POINT.sub("", _CAMEL.sub("-", name).lower())
    return next((role for role, shape in _BY_NAME.items() if shape.search(name)), ElementRole.PLAIN)
