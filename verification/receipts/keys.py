"""Act once on an API call that is sent again with the same `Idempotency-Key` header."""

from collections.abc import Callable
from datetime import timedelta
from typing import Annotated

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from ninja import Header
from ninja.errors import HttpError

from verification.accounts.tokens import TokenRequest
from verification.receipts.models import Receipt
from verification.receipts.request_digests import fingerprint_of, form_of

KEPT_FOR = timedelta(hours=24)
_HELP = "Any text of your own. For 24 hours, the same call with the same key is acted on once."

Key = Annotated[str | None, Header(alias="Idempotency-Key", max_length=255, description=_HELP)]


def act_once(request: TokenRequest, key: str | None, act: Callable[[], object]) -> str:
    """The id that `act` gave, now or when this key was first used.

    The receipt and the work are one transaction. So a call that fails leaves its key free, and
    a copy that arrives meanwhile waits for the first.
    """
    if not key:
        return str(act())
    is_form = request.content_type == "multipart/form-data"
    call = fingerprint_of(form_of(request) if is_form else (request.path, request.body))
    Receipt.objects.filter(at__lt=timezone.now() - KEPT_FOR).delete()
    with transaction.atomic():
        receipt, is_new = Receipt.objects.get_or_create(
            pk=fingerprint_of(request.auth.pk, key),
            defaults={"user": request.auth, "call": call, "done": True},
        )
        if is_new:
            receipt.location = str(act())
            receipt.save(update_fields=["location"])
    if receipt.call != call:
        raise HttpError(422, _("This Idempotency-Key was used for another call. Send a new one."))
    return receipt.location
