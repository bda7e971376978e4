"""What searching and reading give back."""

from dataclasses import dataclass, field
from datetime import date, datetime
from enum import StrEnum

from verification.engine.images.picture import Picture

LIBRARY = "library"
JOURNALIST = "journalist"  # the provider of a page that a person added
LINKED = "links"  # and of one that the sentence under check links to
OMISSION = "[…]"  # the line that stands for what was left out of an abridged article


class Purpose(StrEnum):
    """Why a query was made."""

    CLAIM = "claim"
    KEYWORDS = "keywords"
    SECOND_WORDING = "second_wording"
    OTHER_SIDE = "other_side"
    NEWS = "news"
    JOURNALIST = "journalist"


class SearchStatus(StrEnum):
    OK = "ok"
    EMPTY = "empty"
    DEGRADED = "degraded"
    RATE_LIMITED = "rate_limited"
    MISCONFIGURED = "misconfigured"
    FAILED = "failed"


class PageStatus(StrEnum):
    """`read`, or why not."""

    READ = "read"
    BAD_URL = "bad_url"
    PRIVATE_ADDRESS = "private_address"
    UNREACHABLE = "unreachable"
    TIMED_OUT = "timed_out"
    NOT_FOUND = "not_found"
    REFUSED = "refused"
    SERVER_ERROR = "server_error"
    REDIRECT_LOOP = "redirect_loop"
    TOO_LARGE = "too_large"
    NOT_A_DOCUMENT = "not_a_document"
    UNREADABLE = "unreadable"
    NO_TEXT = "no_text"
    COOKIE_WALL = "cookie_wall"
    LOGIN_WALL = "login_wall"
    BOT_CHALLENGE = "bot_challenge"
    PAYWALL = "paywall"
    SECTION_FRONT = "section_front"
    ECHOES_QUERY = "echoes_query"
    OPAQUE_LINK = "opaque_link"
    PIXELS = "pixels"  # an image or a scan, which takes too long to read among search results
    BROKEN_IMAGE = "broken_image"
    TOO_MANY_PIXELS = "too_many_pixels"
    TOO_MANY_PAGES = "too_many_pages"
    NO_WRITING = "no_writing"
    ILLEGIBLE = "illegible"
    NO_TESSERACT = "no_tesseract"


class Unreadable(Exception):  # noqa: N818 (it reads better in `except`)
    """A document could not be fetched or read, and why."""

    def __init__(self, status: PageStatus) -> None:
        super().__init__(status)
        self.status = status


@dataclass(frozen=True)
class Query:
    text: str
    language: str
    purpose: Purpose = Purpose.CLAIM


@dataclass(frozen=True)
class Link:
    """A link in the body of an article."""

    url: str
    rel: str = ""
    spans: tuple[tuple[int, int], ...] = field(default=(), compare=False)  # of its words


@dataclass(frozen=True)
class Article:
    """The readable part of a document. Paragraphs are separated by single newlines."""

    text: str
    title: str = ""
    author: str = ""
    published: date | None = None
    canonical_url: str | None = None
    links: tuple[Link, ...] = ()
    labels: tuple[str, ...] = ()  # what the page calls itself: section, kicker, schema.org type
    next_page: str | None = None  # the address at which a paged article goes on, until it is read
    cut_short: PageStatus | None = None  # why its next page was not read
    times: tuple[tuple[int, int], ...] = ()  # of subtitles: each one's offset, and its second
    from_pixels: bool = False  # in whole or in part, so it may have been misread
    is_image: bool = False  # a screenshot or a photo, and not a scanned document
    abridged: bool = False  # it was very long, and these are the parts that bear on one claim


@dataclass(frozen=True)
class Scanned:
    """A PDF with pages that were read from their pixels, or that are too poor to be."""

    page_images: bytes = field(repr=False)
    outcome: Article | PageStatus


@dataclass(frozen=True)
class Hit:
    """One search result. A provider that holds the text itself fills in `article`."""

    url: str | None
    title: str = ""
    snippet: str = ""
    published: date | None = None
    article: Article | None = None


@dataclass(frozen=True)
class Search:
    """One query put to one provider, and how it ended."""

    provider: str
    query: Query
    status: SearchStatus
    hits: tuple[Hit, ...] = ()
    detail: str = ""  # the cause and the remedy, unless the status is `ok` or `empty`
    seconds: float = field(default=0.0, compare=False)


@dataclass(frozen=True)
class Download:
    """A document as it was served."""

    url: str  # after redirects
    content_type: str
    body: bytes = field(repr=False)
    fetched_at: datetime


@dataclass(frozen=True)
class Page:
    """One candidate piece of evidence for a claim. `article` is set exactly when it was read."""

    search_rank: int  # from 1, and unique within a claim, so it also names the page
    url: str | None
    title: str = ""
    snippet: str = ""
    provider: str = ""
    status: PageStatus = PageStatus.READ
    article: Article | None = None
    download: Download | None = None
    picture: Picture | None = None  # if it is an image, even one without text
    page_images: bytes = field(default=b"", repr=False)  # if it is a scan, even an illegible one
