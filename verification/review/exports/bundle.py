"""The evidence bundle: pages as they were served, the check's trail, and a hash of every file."""

import hashlib
import json
from collections.abc import Iterator
from datetime import UTC
from io import BytesIO
from tempfile import TemporaryFile
from typing import IO, Any, cast
from uuid import UUID
from zipfile import ZIP_DEFLATED, ZipExtFile, ZipFile

from django.utils.encoding import iri_to_uri
from warcio.warcwriter import WARCWriter

from verification.audit import snapshots
from verification.audit.erasure import ERASED
from verification.audit.models import TrailEntry
from verification.checks.confidential import Withheld
from verification.engine.images.page_images import ARCHIVE_TYPE
from verification.engine.images.picture import COPY_TYPE
from verification.engine.retrieval.formats import is_image
from verification.review.actions import LABELS
from verification.review.exports.exhibits import exhibits
from verification.review.exports.json_export import as_json, data
from verification.review.exports.public_check import PublicCheck, web_address
from verification.review.exports.report import report

WARC = "evidence.warc"


def bundle(public: PublicCheck) -> IO[bytes]:
    file = TemporaryFile()  # noqa: SIM115 (the response closes it)
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("report.html", report(public))
        archive.writestr("check.json", data(public))
        lines = (json.dumps(line, ensure_ascii=False) + "\n" for line in _trail(public))
        archive.writestr("trail.jsonl", "".join(lines).encode(errors="backslashreplace"))
        for exhibit in exhibits(public):
            archive.writestr(exhibit.file_name, exhibit.copy)
        with archive.open(WARC, "w", force_zip64=True) as warc:
            kept = list(_write_warc(public, warc))
        manifest = {
            "check": public.check.pk,
            "version": public.check.version,
            "made_at": public.made_at,
            "algorithm": "sha256",
            "files": {name: _digest(archive, name) for name in archive.namelist()},
            "snapshots": kept,
        }
        archive.writestr("manifest.json", as_json(manifest))
    file.seek(0)
    return file


def _digest(archive: ZipFile, name: str) -> str:
    with archive.open(name) as member:
        return hashlib.file_digest(cast(ZipExtFile, member), "sha256").hexdigest()


def _write_warc(public: PublicCheck, file: IO[bytes]) -> Iterator[dict[str, Any]]:
    """Write each snapshot once, and describe it. No HTTP headers were kept, so none are made up."""
    writer = WARCWriter(file, gzip=False, warc_version="1.1")
    writer.write_record(writer.create_warcinfo_record(WARC, {"software": "Factcheck Desk"}))
    written = set()
    for page in public.pages:
        for kind, digest, content_type in (
            ("resource", page.raw_snapshot, page.content_type or "application/octet-stream"),
            ("conversion", page.text_snapshot, "application/json"),
            ("conversion", page.image_snapshot, COPY_TYPE if page.image_hash else ARCHIVE_TYPE),
        ):
            uri = iri_to_uri(page.served_from or web_address(page)) or f"urn:sha256:{digest}"
            if not digest or (uri, digest) in written:
                continue
            written.add((uri, digest))
            body = None if page.erased else snapshots.load(digest)
            state = "erased" if page.erased else "missing" if body is None else "included"
            if body and kind == "resource" and is_image(body):  # its metadata may give a place
                body, state = None, "withheld"
            yield {"uri": uri, "type": kind, "sha256": digest, "state": state}
            if body is None:
                continue
            fetched = (page.fetched_at or public.versions[0].created_at).astimezone(UTC)
            record = writer.create_warc_record(
                uri,
                kind,
                BytesIO(body),
                len(body),
                warc_content_type=" ".join(content_type.split()),
                warc_headers_dict={"WARC-Date": f"{fetched:%Y-%m-%dT%H:%M:%SZ}"},
            )
            writer.write_record(record)


def _trail(public: PublicCheck) -> Iterator[dict[str, Any]]:
    """The entries of this version and those before it, as they were signed."""
    withheld: dict[UUID | None, Withheld] = {v.pk: Withheld.of(v) for v in public.versions}
    secrets = [digest for each in withheld.values() for digest in each.snapshots]
    # A page that is confidential in one version may be named in the payloads of another.
    no_payloads = any(each.has_confidential_pages for each in withheld.values())
    for entry in TrailEntry.objects.filter(check_id__in=withheld).select_related("payload"):
        line: dict[str, Any] = {"number": entry.number, "signature": entry.signature}
        about_evidence = entry.confidential and entry.action not in LABELS
        hidden = no_payloads or withheld[entry.check_id].hides_payload(entry)
        if about_evidence or any(digest in entry.text for digest in secrets):
            yield line | {"withheld": True}
        elif entry.confidential or hidden or entry.action == ERASED or entry.details is None:
            yield line | {"text": entry.text}
        else:
            payload = {"salt": entry.payload.salt, "text": entry.payload.text}
            yield line | {"text": entry.text, "payload": payload}
