"""A text's flags alone, over HTTP."""

from uuid import UUID

from django.shortcuts import get_object_or_404
from ninja import Router, Schema, Status
from ninja.errors import HttpError

from verification.accounts.tokens import TokenRequest
from verification.engine.flags.flag import Flag
from verification.flags import submissions
from verification.flags.forms import TextForm, joined
from verification.flags.models import Assessment

router = Router()


class TextIn(Schema):
    text: str
    known: list[str] = []
    byline: str = ""
    language: str | None = None


class AssessmentOut(Schema):
    id: UUID
    status: str
    language: str
    flags: list[Flag]

    @staticmethod
    def resolve_status(assessment: Assessment) -> str:
        return Assessment.Status.QUEUED if assessment.is_unfinished else assessment.status


@router.post("", response={202: AssessmentOut})
def create_assessment(request: TokenRequest, body: TextIn) -> Status[Assessment]:
    """`text` is the questioned text, if `known` texts or a `byline` in the library are given."""
    form = TextForm({**body.dict(), "known": joined(body.known)})
    if not form.is_valid():
        field, errors = next(iter(form.errors.items()))
        raise HttpError(422, f"{field}: {errors[0]}")
    try:
        return Status(202, submissions.submit(request.auth, **form.cleaned_data))
    except submissions.TooManyWaitingError as error:
        raise HttpError(429, str(error)) from error


@router.get("/{uuid:assessment_id}", response=AssessmentOut)
def read_assessment(request: TokenRequest, assessment_id: UUID) -> Assessment:
    """`status` is `queued`, `done` or `failed`."""
    return get_object_or_404(Assessment.objects.visible_to(request.auth), pk=assessment_id)
