"""Tell one request from another without keeping any of its text."""

import hashlib

from django.http import HttpRequest
from django.utils.crypto import salted_hmac


def fingerprint_of(*sent: object) -> str:
    return salted_hmac(__name__, repr(sent), algorithm="sha256").hexdigest()


def form_of(request: HttpRequest) -> tuple[object, ...]:
    """Where a form was sent, with its fields and the digests of its files."""
    files = []
    for name, uploads in request.FILES.lists():
        for upload in uploads:
            files.append((name, upload.name, [hashlib.sha256(c).digest() for c in upload.chunks()]))
            upload.seek(0)
    return request.path, list(request.POST.lists()), files
