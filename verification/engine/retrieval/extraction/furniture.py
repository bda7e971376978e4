"""What an element's markup and heading say about it: story, furniture, comments or hidden."""

import re
from collections.abc import Iterable, Mapping
from enum import Enum, auto
from functools import lru_cache

from verification.engine.text.words import words


class Role(Enum):
    PLAIN = auto()
    STORY = auto()
    FURNITURE = auto()  # menus, adverts, captions, boxes of other stories
    TEASER = auto()  # a linked headline with a line or two about another page
    COMMENTS = auto()
    NOTICE = auto()  # a dialog about cookies, logging in or paying
    HIDDEN = auto()


APART = frozenset(Role) - {Role.PLAIN, Role.STORY}  # not part of the text around them
_BY_TAG = {"article": Role.STORY, "dialog": Role.NOTICE} | dict.fromkeys(
    ("aside", "footer", "header", "figcaption", "address", "menu"), Role.FURNITURE
)
_BY_ARIA = dict.fromkeys(("dialog", "alertdialog"), Role.NOTICE) | dict.fromkeys(
    ("navigation", "complementary", "contentinfo", "banner", "menu", "search", "note"),
    Role.FURNITURE,
)
_BY_ITEMPROP = {"articleBody": Role.STORY, "comment": Role.COMMENTS, "author": Role.FURNITURE}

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
# Class names that describe a page's state or subject, and not the element that carries them.
_BESIDE_THE_POINT = re.compile(
    r"(?<!\S)(tag|category|has|no|with|without|is|format|type|status|elementor|js-has)-\S*|\S*:\S*"
)
_HIDING_CLASSES = frozenset(
    "hidden hide d-none sr-only visually-hidden visuallyhidden screen-reader-text invisible "  # noqa: SIM905
    "is-hidden u-hidden offscreen element-invisible".split()
)
_SHOWN_WHEN_WIDE = re.compile(r"\b(sm|md|lg|xl)[:-](block|flex|grid|inline)")
_HIDING_STYLE = re.compile(
    r"display\s*:\s*none|visibility\s*:\s*hidden|(?:left|top|text-indent)\s*:\s*-\d{4}"
    r"|(?:opacity|font-size)\s*:\s*0(?:px|pt|r?em)?\s*(?:[;!}]|$)"
    r"|(?<![\w-])color\s*:\s*(?:transparent|(#\w+|white)\s*;\s*background(?:-color)?\s*:\s*\1\b)",
    re.I,
)
_HIDING_RULE = re.compile(r"display: ?none|visibility: ?hidden|left: ?-\d{4}")
_SIMPLE_SELECTOR = re.compile(r"[a-z]*([.#][\w-]+)")
_LARGEST_STYLESHEET = 20_000  # larger ones are frameworks, whose rules scripts switch on and off
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])|_+")


def _phrases(listed: str) -> frozenset[str]:
    return frozenset(" ".join(words(phrase)) for phrase in listed.split(","))


_OTHER_STORIES = _phrases(
    "latest news, latest stories, latest, latest headlines, most read, most popular, most viewed,"
    "trending, trending now, related, related articles, related stories, related posts, more news,"
    "related news, read also, also read, read more, read next, see also, more stories, top stories,"
    "you may also like, you might also like, recommended, recommended for you, breaking news,"
    "آخر الأخبار, أحدث الأخبار, الأكثر قراءة, الأكثر مشاهدة, اقرأ أيضا, اقرأ المزيد, أخبار ذات صلة,"
    "مواضيع ذات صلة, مقالات ذات صلة, موضوعات متعلقة, أخبار متعلقة, قد يعجبك أيضا, قد يهمك أيضا,"
    "شاهد أيضا, تازہ ترین, تازہ ترین خبریں, مزید خبریں, متعلقہ خبریں, یہ بھی پڑھیں, مزید پڑھیں,"
    "مقبول ترین, اہم خبریں, últimas noticias, lo más leído, lo más visto, lo último, más noticias,"
    "noticias relacionadas, te puede interesar, lee también, lea también, última hora,"
    "τελευταία νέα, τελευταίες ειδήσεις, ροή ειδήσεων, δημοφιλή, διαβάστε επίσης, δείτε επίσης,"
    "διαβάστε ακόμη, σχετικά άρθρα, περισσότερες ειδήσεις"
)
_READERS = _phrases(
    "comments, comment, reader comments, readers comments, leave a reply, leave a comment,"
    "responses, what readers say, التعليقات, تعليقات, تعليقات القراء, تعليقات الزوار, أضف تعليق,"
    "اترك تعليقا, تبصرے, قارئین کے تبصرے, آپ کی رائے, comentarios, comentarios de los lectores,"
    "deja un comentario, σχόλια, σχόλια αναγνωστών, αφήστε ένα σχόλιο"
)


def role_of(tag: str, attributes: Mapping[str, str | None], hidden: frozenset[str]) -> Role:
    """`hidden` holds the selectors that the page's own stylesheets hide."""
    if not attributes:
        return _BY_TAG.get(tag, Role.PLAIN)
    get = attributes.get
    classes, name, style = get("class") or "", get("id") or "", get("style")
    if (
        "hidden" in attributes
        or get("aria-hidden") == "true"
        or (style and _HIDING_STYLE.search(style[:1000]))
        or (hidden and (f"#{name}" in hidden or any(f".{c}" in hidden for c in classes.split())))
    ):
        return Role.HIDDEN
    named = _role_of_names(classes[:300], name[:80])
    if named in APART:
        return named
    if get("rel") == "author":
        return Role.FURNITURE
    return (
        _BY_ITEMPROP.get(get("itemprop") or "")
        or _BY_ARIA.get(get("role") or "")
        or _BY_TAG.get(tag, named)
    )


@lru_cache(maxsize=1024)
def role_of_heading(text: str) -> Role:
    """What a line such as "Most read" or "12 comments" announces."""
    if len(text) > 32:
        return Role.PLAIN
    phrase = " ".join(word for word in words(text) if not word.isdigit())
    if phrase in _READERS:
        return Role.COMMENTS
    return Role.FURNITURE if phrase in _OTHER_STORIES else Role.PLAIN


def hidden_selectors(stylesheets: Iterable[str]) -> frozenset[str]:
    """The classes and ids that a page's small stylesheets hide on every screen."""
    found: set[str] = set()
    for sheet in stylesheets:
        if len(sheet) > _LARGEST_STYLESHEET or not _HIDING_RULE.search(sheet):
            continue
        depth = 0
        for rule in re.sub(r"(?s)/\*.*?\*/", "", sheet).split("}"):
            selectors, _, declarations = rule.rpartition("{")
            depth += rule.count("{")
            if depth == 1 and _HIDING_RULE.search(declarations):  # deeper is inside `@media`
                matches = (_SIMPLE_SELECTOR.fullmatch(s.strip()) for s in selectors.split(","))
                found.update(match[1] for match in matches if match)
            depth = max(depth - 1, 0)
    return frozenset(found)


@lru_cache(maxsize=8192)
def _role_of_names(classes: str, name: str) -> Role:
    if not _HIDING_CLASSES.isdisjoint(classes.split()) and not _SHOWN_WHEN_WIDE.search(classes):
        return Role.HIDDEN
    names = _BESIDE_THE_POINT.sub("", _CAMEL.sub("-", f"{classes} {name}").lower())
    if _COMMENTS.search(names):
        return Role.COMMENTS
    if _NOTICE.search(names):
        return Role.NOTICE
    if any(_STORY.search(name) and not _FURNITURE.search(name) for name in names.split()):
        return Role.STORY
    return Role.FURNITURE if _FURNITURE.search(names) else Role.PLAIN
