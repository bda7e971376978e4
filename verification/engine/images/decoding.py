"""From a stranger's file to pixels, and from pixels to a clean copy. Only child processes do it."""

from io import BytesIO

import pillow_heif
from PIL import Image, ImageOps, ImageStat

from verification.engine.images.picture import MAX_MEGAPIXELS, ImageProblem, PixelsError

_FORMATS = ("PNG", "JPEG", "WEBP", "HEIF")
_KEPT_PIXELS = 9_000_000
_LONGEST_SIDE = 30_000  # a JPEG file can hold no more than 65,500

Image.MAX_IMAGE_PIXELS = None  # `decode` has a lower limit, and refuses without a warning
pillow_heif.register_heif_opener(decode_threads=1, thumbnails=False, depth_images=False)


def decode(body: bytes) -> tuple[Image.Image, Image.Image]:
    """The file, for its metadata, and its first frame: upright, opaque and of a useful size."""
    try:
        file = Image.open(BytesIO(body), formats=_FORMATS)
        if file.width * file.height > MAX_MEGAPIXELS * 10**6:
            raise PixelsError(ImageProblem.TOO_MANY_PIXELS)
        return file, _opaque(ImageOps.exif_transpose(_shrunk(file)))
    except MemoryError:
        raise PixelsError(ImageProblem.TOO_MANY_PIXELS) from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        raise PixelsError(ImageProblem.BROKEN) from None


def clean_copy(picture: Image.Image) -> bytes:
    file = BytesIO()
    picture.save(file, "JPEG", quality=88, subsampling=0)
    return file.getvalue()


def _shrunk(file: Image.Image) -> Image.Image:
    if file.mode.startswith("I"):  # 16 bits of grey, which converting would clip to white
        file = file.point(lambda level: level / 257)
    picture = file if file.mode in ("RGB", "RGBA") else file.convert("RGBA")
    scale = min((_KEPT_PIXELS / file.width / file.height) ** 0.5, _LONGEST_SIDE / max(file.size))
    if scale >= 1:
        return picture
    width, height = (max(round(side * scale), 1) for side in file.size)
    return picture.resize((width, height), Image.Resampling.HAMMING)


def _opaque(picture: Image.Image) -> Image.Image:
    """A new image, which so has no metadata. Light writing on nothing is laid on black."""
    ground = Image.new("RGB", picture.size, "white")
    if not picture.has_transparency_data:
        ground.paste(picture)
        return ground
    picture = picture.convert("RGBA")
    seen = ImageStat.Stat(picture.convert("L"), picture.getchannel("A"))
    if 0 < 2 * seen.count[0] < picture.width * picture.height and seen.mean[0] > 170:
        ground = Image.new("RGB", picture.size, "black")
    ground.paste(picture, mask=picture)
    return ground
