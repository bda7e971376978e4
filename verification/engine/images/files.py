"""Read an image's file from end to end."""

from dataclasses import replace

import imagehash
from PIL import Image

from verification.engine.images.decoding import clean_copy, decode
from verification.engine.images.leads import leads_of
from verification.engine.images.likeness import DETAIL_SIDE, HASH_SIDE
from verification.engine.images.picture import Picture, PixelsError, Traits
from verification.engine.images.text import trusted_text


def read_image(body: bytes) -> Picture:
    """Raises PixelsError if it cannot be decoded. One without legible text is still a picture."""
    file, pixels = decode(body)
    perceptual, detail = fingerprint(pixels.convert("L"))
    width, height = sorted(file.size, reverse=pixels.width > pixels.height)  # as it is shown
    traits = Traits(width, height, leads_of(file, body), detail)
    picture = Picture(clean_copy(pixels), perceptual, traits)
    file.close()
    try:
        return replace(picture, text=trusted_text(pixels))
    except PixelsError as error:
        return replace(picture, problem=error.problem)


def fingerprint(grey: Image.Image) -> tuple[str, str]:
    """Its hash, and its detail."""
    small = grey.resize((DETAIL_SIDE, DETAIL_SIDE), Image.Resampling.BILINEAR)
    return str(imagehash.phash(small, HASH_SIDE)), small.tobytes().hex()
