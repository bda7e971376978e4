"""What an image's file says of itself: its EXIF and XMP data, and its Content Credentials."""

import re
from contextlib import suppress
from html import unescape
from io import BytesIO
from typing import Any

import c2pa
from PIL import Image
from PIL.ExifTags import GPS, IFD, Base

from verification.engine.images.picture import Credentials, Leads, Seal

_LONGEST = 120  # characters
_MOST_ACTIONS = 12
_GENERATED = "trainedalgorithmicmedia"  # in IPTC's terms for a source, whole or composite
_NO_NETWORK = {
    "verify": {"remote_manifest_fetch": False, "ocsp_fetch": False},
    "core": {"allowed_network_hosts": [], "decode_identity_assertions": False},
}


def leads_of(file: Image.Image, body: bytes) -> Leads:
    exif = file.getexif()
    shot = exif.get_ifd(IFD.Exif)
    xmp = bytes(file.info.get("xmp") or b"").decode(errors="replace")
    make, model = _line(exif.get(Base.Make)), _line(exif.get(Base.Model))
    programs = [exif.get(Base.Software), file.info.get("Software"), _in_xmp(xmp, "xmp:CreatorTool")]
    credentials, declares_generated = _credentials(body)
    return Leads(
        taken=_taken(shot) or _in_xmp(xmp, "(?:exif:DateTimeOriginal|photoshop:DateCreated)"),
        camera=model if model.lower().startswith(make.lower()) else f"{make} {model}".strip(),
        software=", ".join(dict.fromkeys(filter(None, map(_line, programs)))),
        place=_place(exif.get_ifd(IFD.GPSInfo)),
        says_generated=declares_generated or _GENERATED in xmp.lower(),
        credentials=credentials,
    )


def _line(value: object) -> str:
    text = value[: 4 * _LONGEST] if isinstance(value, str) else ""
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())[:_LONGEST]


def _in_xmp(xmp: str, name: str) -> str:
    found = re.search(rf"""{name}(?:=["']|>)([^<"']*)""", xmp)
    return _line(unescape(found[1])) if found else ""


def _taken(shot: dict[int, Any]) -> str:
    when = re.match(r"([12]\d{3}):(\d\d):(\d\d) (\S+)", _line(shot.get(Base.DateTimeOriginal)))
    zone = _line(shot.get(Base.OffsetTimeOriginal))
    return when.expand(r"\1-\2-\3 \4") + zone if when else ""


def _place(gps: dict[int, Any]) -> tuple[float, float] | None:
    def degrees(tag: int, side: int, negative: str) -> float:
        size = sum(float(part) / 60**at for at, part in enumerate(gps[tag]))
        return round(-size if gps.get(side) == negative else size, 5)

    with suppress(KeyError, TypeError, ValueError):
        north = degrees(GPS.GPSLatitude, GPS.GPSLatitudeRef, "S")
        east = degrees(GPS.GPSLongitude, GPS.GPSLongitudeRef, "W")
        if abs(north) <= 90 and abs(east) <= 180 and (north or east):  # zeros mean "no fix"
            return north, east
    return None


def _credentials(body: bytes) -> tuple[Credentials | None, bool]:
    """With whether they declare the image generated."""
    try:
        with (
            c2pa.Context.from_dict(_NO_NETWORK) as context,
            c2pa.Reader(None, BytesIO(body), context=context) as reader,
        ):
            manifest, store = reader.get_active_manifest() or {}, reader.json()
            is_intact = reader.get_validation_state() in ("Valid", "Trusted")
    except c2pa.C2paError as error:
        if "remote" in str(error).lower():
            return Credentials(Seal.ELSEWHERE), False
        is_damaged = b"c2pa" in body and not isinstance(error, c2pa.C2paError.ManifestNotFound)
        return Credentials(Seal.BROKEN) if is_damaged else None, False
    makers = [maker.get("name") for maker in manifest.get("claim_generator_info", ())]
    actions = (
        _line(action.get("action")).removeprefix("c2pa.")
        for assertion in manifest.get("assertions", ())
        if assertion["label"].startswith("c2pa.actions")
        for action in assertion["data"].get("actions", ())
    )
    credentials = Credentials(
        Seal.INTACT if is_intact else Seal.BROKEN,
        _line(manifest.get("signature_info", {}).get("issuer")),
        _line(next(iter(makers), manifest.get("claim_generator"))),
        tuple(dict.fromkeys(actions))[:_MOST_ACTIONS],
    )
    return credentials, _GENERATED in store.lower()
