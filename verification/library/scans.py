"""Images and scanned PDFs in the library. The file itself is not kept, so neither is its place."""

from collections.abc import Mapping
from io import BytesIO

from verification.engine.images.picture import Picture
from verification.library.models import Entry, Scan

_LARGEST = (1000, 2000)  # pixels


def new_scan(picture: Picture | None) -> Scan:
    from PIL import Image

    if not picture:
        return Scan()
    reduced, file = Image.open(BytesIO(picture.copy)), BytesIO()
    reduced.thumbnail(_LARGEST)
    reduced.save(file, "JPEG", quality=75)
    return Scan(image_hash=picture.hash, detail=picture.traits.detail, copy=file.getvalue())


def store_scans(by_key: Mapping[str, Scan]) -> None:
    """Call it once their entries are stored."""
    for key, pk in Entry.objects.filter(key__in=by_key).values_list("key", "pk"):
        by_key[key].entry_id = pk
    Scan.objects.bulk_create(by_key.values(), ignore_conflicts=True)
