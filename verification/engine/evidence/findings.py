"""What the engine concludes about pages, passages and a claim."""

from dataclasses import dataclass
from enum import StrEnum

from verification.engine.claims.claim import Attribution, Uncheckable
from verification.engine.exact.findings import Working


class PageLabel(StrEnum):
    VERY_USEFUL = "very_useful"
    USEFUL = "useful"
    NOT_USEFUL = "not_useful"
    NOT_RELEVANT = "not_relevant"


class PassageLabel(StrEnum):
    USEFUL = "useful"
    NOT_USEFUL = "not_useful"


class Stance(StrEnum):
    SUPPORTS = "supports"
    REFUTES = "refutes"
    NEUTRAL = "neutral"


class VerdictLabel(StrEnum):
    SUPPORTED = "supported"
    REFUTED = "refuted"
    CONFLICTING = "conflicting"
    INSUFFICIENT = "insufficient"
    NOT_CHECKABLE = "not_checkable"


class PassageNote(StrEnum):
    """Why a passage that looks decisive is not."""

    REPORTED = "reported"  # it passes on a rumour
    CLAIMANT = "claimant"  # it gives the claim as the claimant's own words
    ALLEGED = "alleged"  # it gives one side's word
    UNPROVEN = "unproven"  # it says that this is unknown, or that there is no proof
    BOTH_SIDES = "both_sides"  # the page says it in one place, and the opposite in another
    QUESTION = "question"
    OTHER_SUBJECT = "other_subject"  # it is about somebody or somewhere else
    OTHER_EVENT = "other_event"  # it is about something similar
    UNATTRIBUTED = "unattributed"  # it has the quoted words, but not plainly from that speaker
    TABLE = "table"  # only an exact check can tell which figure stands under which heading
    OTHER_FIGURE = "other_figure"  # its figure is for another period or unit


class PageNote(StrEnum):
    SOCIAL = "social"  # shows where the claim spread; never support
    IMAGE = "image"  # anyone can make one, so it settles nothing
    REPEATS_CLAIMANT = "repeats_claimant"  # never support
    OWN_ARTICLE = "own_article"  # the article under check, or a copy; never evidence
    EXCLUDED = "excluded"  # left out by the journalist
    UNRELIABLE = "unreliable"  # its site is rated low, so it settles nothing
    LATER = "later"  # published after the claim was made
    MUCH_OLDER = "much_older"  # possibly about another event


class Gap(StrEnum):
    """What is missing from the evidence."""

    LANGUAGE = "language"  # no verdict is validated for the claim's language
    NO_PAGES = "no_pages"
    NOTHING_RELEVANT = "nothing_relevant"
    NOTHING_DECISIVE = "nothing_decisive"  # on topic, but neither for nor against
    ONLY_REPEATED = "only_repeated"  # pages pass the claim on, and none confirms it
    ONLY_ALLEGED = "only_alleged"  # one side says so, and nobody shows it
    UNPROVEN = "unproven"  # pages say that it is unknown, or that there is no proof
    BOTH_SIDES = "both_sides"  # a page says both things
    UNVOUCHED = "unvouched"  # pages state it, but false claims are often stated as firmly
    PARTS_OPEN = "parts_open"  # some parts are supported, and others are not settled
    TOO_WEAK = "too_weak"  # it leans one way, but not far enough
    SECOND_SOURCE = "second_source"  # the verdict rests on one origin


@dataclass(frozen=True)
class Mismatch:
    """A figure or date that differs, as the claim and the passage write it."""

    claimed: str
    found: str


@dataclass(frozen=True)
class Passage:
    """A stretch of a page: `text` is `article.text[start:end]`."""

    start: int
    end: int
    text: str
    label: PassageLabel
    score: float  # probability of `useful`
    stance: Stance = Stance.NEUTRAL
    confidence: float | None = None  # of the stance; None if the stance was not read
    note: PassageNote | None = None
    mismatch: Mismatch | None = None
    names: tuple[tuple[int, int], ...] = ()  # spans of `text` that name someone or somewhere
    working: Working | None = None  # set when an exact check gave the stance
    part: int | None = None  # which part of the claim the stance is on, if it has several


@dataclass(frozen=True)
class RankedPage:
    search_rank: int
    label: PageLabel | None  # None if unread
    score: float  # probability of `useful` or better
    origin: int | None = None  # copies share one; None if unread
    passages: tuple[Passage, ...] = ()
    notes: tuple[PageNote, ...] = ()


@dataclass(frozen=True)
class Origin:
    """Pages that count as one source, and the passages that are quoted for them."""

    number: int
    stance: Stance
    confidence: float
    pages: tuple[int, ...]  # search ranks
    quote_page: int  # the quote is the passage of this page...
    quote_start: int  # ...that starts here
    also_quoted: tuple[int, ...] = ()  # the starts of that page's passages that were read with it


@dataclass(frozen=True)
class TrackRecord:
    """How this verdict fared in this language on real search results that nothing was tuned on."""

    right: int
    total: int


@dataclass(frozen=True)
class Verdict:
    label: VerdictLabel
    p_true: float
    origins: tuple[Origin, ...] = ()  # those for or against, strongest first
    gaps: tuple[Gap, ...] = ()
    uncheckable: Uncheckable | None = None
    attribution: Attribution | None = None  # set when the claim reads "X said Y"
    track_record: TrackRecord | None = None  # None when unmeasured
    parts: tuple["Part", ...] = ()  # empty for a claim of one part
    closest: Origin | None = None  # where nothing is settled: what comes nearest to the claim
    by_correction: bool = False  # a person's correction decided it, so `p_true` says nothing
    joined: bool = False  # the quoted texts settle it only when they are read together
    readers: tuple[str, ...] = ()  # the models that read for it


@dataclass(frozen=True)
class Part:
    text: str
    verdict: Verdict
