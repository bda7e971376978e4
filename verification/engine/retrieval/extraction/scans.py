"""Read those pages of a PDF from their pixels that have no text, or text that is scrambled."""

import re
from collections.abc import Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from io import BytesIO
from typing import TYPE_CHECKING

import pypdfium2

from verification.engine.images.picture import MAX_SCANNED_PAGES, ImageProblem, PixelsError
from verification.engine.retrieval.results import PageStatus, Unreadable

if TYPE_CHECKING:
    from PIL import Image

SCRAMBLED = "\ufffd"  # stands for a page's text when it is known to be of no use
_STAMP = 80  # characters; a scanner may add a page number or its own name as text
_PIXELS = 6_000_000  # a page, which is 250 to the inch on A4
_PAGES_AT_ONCE = 2  # more might not fit in an extraction process's memory
_SHOWN = 2000  # pixels along the longer side of a page's copy
# What comes out of a font that does not say which letters it draws.
_NO_LETTER = re.compile("[\x00-\x08\x0e-\x1f\x80-\x9f\ue000-\uf8ff\ufffd]")
_WORD = re.compile(r"[^\W\d_]{2,}")


def read_scanned_pages(
    document: pypdfium2.PdfDocument, layers: Sequence[str], copies: dict[int, bytes] | None
) -> dict[int, str]:
    """The text to use in place of `layers`, by page. Pages that cannot be read are left out of a
    document that is mostly text, and are the reason for refusing any other."""
    scrambled = {at for at, layer in enumerate(layers) if _is_scrambled(layer)}
    bare = (at for at, layer in enumerate(layers) if len(layer) < _STAMP)
    pages = sorted(scrambled | {at for at in bare if _is_pictured(document[at], layers[at])})
    is_mostly_text = 2 * len(pages) < len(layers)
    try:
        if copies is not None and not pages and _says_otherwise(document, layers):
            pages, is_mostly_text = list(range(len(layers))), False
        if not pages:
            return {}
        if copies is None:
            raise Unreadable(PageStatus.PIXELS)
        if len(pages) > MAX_SCANNED_PAGES:
            raise Unreadable(PageStatus.TOO_MANY_PAGES)
        return dict.fromkeys(scrambled, "") | _read(document, pages, copies)
    except Unreadable:
        if is_mostly_text:
            return dict.fromkeys(scrambled, "")
        raise


def _is_scrambled(layer: str) -> bool:
    return 4 * len(_NO_LETTER.findall(layer)) > len(layer)


def _is_pictured(page: pypdfium2.PdfPage, layer: str) -> bool:
    """A page without any text may be drawn in outlines, and a stamped one is an image."""
    if not layer.strip():
        return any(True for _ in page.get_objects())
    images = page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
    width, height = page.get_size()
    boxes = (image.get_bounds() for image in images)
    return any(2 * (x1 - x0) * (y1 - y0) > width * height for x0, y0, x1, y1 in boxes)


def _says_otherwise(document: pypdfium2.PdfDocument, layers: Sequence[str]) -> bool:
    """A font may give each letter another's code. Then the text lacks any language's common words,
    and the page does not show it."""
    from verification.engine.text.normalise import normalise
    from verification.engine.text.stopwords import lacks_common_words

    fullest = max(range(len(layers)), key=lambda at: len(layers[at]), default=None)
    if fullest is None or len(layers[fullest]) < _STAMP or not lacks_common_words(layers[fullest]):
        return False
    written = _WORD.findall(normalise(layers[fullest]))
    try:
        shown = set(_WORD.findall(normalise(_text_of(_drawn(document[fullest])))))
    except PixelsError:
        return False
    return 5 * len(shown.intersection(written)) < len(shown)


def _read(
    document: pypdfium2.PdfDocument, pages: Sequence[int], copies: dict[int, bytes]
) -> dict[int, str]:
    readings: dict[int, Future[str]] = {}
    with ThreadPoolExecutor(_PAGES_AT_ONCE) as pool:
        for at in pages:
            unread = [reading for reading in readings.values() if not reading.done()]
            if len(unread) == _PAGES_AT_ONCE:  # or every page would wait in memory
                wait(unread, return_when=FIRST_COMPLETED)
            drawn = _drawn(document[at])  # on this thread, since PDFium allows only one
            copies[at + 1] = _copy_of(drawn)
            readings[at] = pool.submit(_text_of, drawn)
    texts, problems = {}, []
    for at, reading in readings.items():
        try:
            texts[at] = reading.result()
        except PixelsError as error:
            problems.append(error.problem)
    faults = [problem for problem in problems if problem != ImageProblem.NO_WRITING]
    if len(faults) > len(texts):
        raise Unreadable(PageStatus(faults[0]))
    return texts


def _drawn(page: pypdfium2.PdfPage) -> "Image.Image":
    width, height = page.get_size()
    drawn: Image.Image = page.render(
        scale=(_PIXELS / max(width * height, 1)) ** 0.5, grayscale=True
    ).to_pil()
    page.close()
    return drawn


def _copy_of(drawn: "Image.Image") -> bytes:
    shown, file = drawn.copy(), BytesIO()
    shown.thumbnail((_SHOWN, _SHOWN))
    shown.save(file, "JPEG", quality=70)
    return file.getvalue()


def _text_of(drawn: "Image.Image") -> str:
    from verification.engine.images.text import trusted_text

    return trusted_text(drawn, is_scan=True)
