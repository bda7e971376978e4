"""What reading an image gives back. These values load no imaging library."""

from dataclasses import dataclass, field
from enum import StrEnum

MAX_MEGAPIXELS = 52  # a phone's largest photo has 50
MAX_SCANNED_PAGES = 20
COPY_TYPE = "image/jpeg"


class ImageProblem(StrEnum):
    """Why there is no text. Each is a page's status too."""

    BROKEN = "broken_image"
    TOO_MANY_PIXELS = "too_many_pixels"
    TOO_MANY_PAGES = "too_many_pages"
    NO_WRITING = "no_writing"
    ILLEGIBLE = "illegible"
    NOT_INSTALLED = "no_tesseract"


class PixelsError(Exception):
    def __init__(self, problem: ImageProblem) -> None:
        super().__init__(problem)
        self.problem = problem


class Seal(StrEnum):
    """How an image's Content Credentials stand."""

    INTACT = "intact"
    BROKEN = "broken"
    ELSEWHERE = "elsewhere"  # they are on a server, which the desk does not ask


@dataclass(frozen=True)
class Credentials:
    seal: Seal
    signer: str = ""  # as the certificate names itself; it is on no list that the desk checks
    made_with: str = ""
    actions: tuple[str, ...] = ()


@dataclass(frozen=True)
class Leads:
    """What a file says of itself. Anyone can write or remove any of it."""

    taken: str = ""
    camera: str = ""
    software: str = ""
    place: tuple[float, float] | None = None  # latitude and longitude; confidential
    says_generated: bool = False  # by a generative model, in whole or in part
    credentials: Credentials | None = None


@dataclass(frozen=True)
class Traits:
    """All that is kept of an image beside its files and its hash."""

    width: int
    height: int
    leads: Leads
    detail: str = field(repr=False)  # a small grey copy, in hexadecimal, to confirm a match by


@dataclass(frozen=True)
class Picture:
    copy: bytes = field(repr=False)  # encoded afresh, without any metadata
    hash: str
    traits: Traits
    text: str = ""
    problem: ImageProblem | None = None  # set exactly when there is no text
