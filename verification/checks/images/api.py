"""Images over HTTP: add one as evidence, fetch its clean copy, and correct its text."""

from uuid import UUID

from django.http import HttpResponse
from django.utils.datastructures import MultiValueDict
from ninja import File, Router, Schema, Status, UploadedFile

from verification.accounts.tokens import TokenRequest
from verification.checks.access import get_check, require_charge
from verification.checks.api import cleaned, read_check
from verification.checks.display.json_result import CheckOut
from verification.checks.edit import additions, images
from verification.checks.forms.evidence import FileForm, ImageTextForm
from verification.checks.images.copies import served_copy

router = Router()


class TextIn(Schema):
    text: str


class ImageIn(Schema):
    confidential: bool


@router.post("/{uuid:check_id}/claims/{int:claim_id}/files", response={202: CheckOut})
def add_file(
    request: TokenRequest, check_id: UUID, claim_id: int, file: File[UploadedFile | None] = None
) -> Status[CheckOut]:
    """An image or a document as evidence. It is confidential, and the verdict is recomputed."""
    require_charge(request.auth, get_check(request.auth, check_id))
    sent = cleaned(FileForm({}, MultiValueDict({"file": [file] if file else []})))["file"]
    given = sent.name, sent.content_type or "", sent.read()
    additions.add_file(request.auth, check_id, claim_id, *given)
    return Status(202, read_check(request, check_id))


@router.get("/{uuid:check_id}/pages/{int:page_id}/image")
def read_image(
    request: TokenRequest, check_id: UUID, page_id: int, number: int | None = None
) -> HttpResponse:
    """A JPEG file without metadata. Of a scan, give the `number` of one of its pages."""
    return served_copy(request.auth, check_id, page_id, number)


@router.post("/{uuid:check_id}/pages/{int:page_id}/text", response={202: CheckOut})
def correct_text(
    request: TokenRequest, check_id: UUID, page_id: int, body: TextIn
) -> Status[CheckOut]:
    """Replace text that was read from pixels. Claims that nobody has confirmed are taken anew."""
    require_charge(request.auth, get_check(request.auth, check_id))
    text = cleaned(ImageTextForm(body.dict()))["text"]
    images.correct_text(request.auth, check_id, page_id, text, seen=None)
    return Status(202, read_check(request, check_id))


@router.post("/{uuid:check_id}/image", response=CheckOut)
def withhold_image(request: TokenRequest, check_id: UUID, body: ImageIn) -> CheckOut:
    """Keep the submitted image and its text from colleagues, exports and this API, or show them."""
    images.set_confidential(request.auth, check_id, body.confidential)
    return read_check(request, check_id)
