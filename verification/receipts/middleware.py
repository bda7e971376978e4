"""Answer a repeated form as its first copy was answered, without calling the view again.

Django masks the CSRF token afresh each time it draws a page. Two requests with the same token,
fields and files are therefore one form, sent twice. A view takes part by redirecting when it has
done its work or, for htmx, by answering 200.
"""

import time
from collections.abc import Callable
from datetime import timedelta

from django.contrib import messages
from django.db.models import Q
from django.http import HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh

from verification.accounts.access import SignedInRequest
from verification.receipts.models import Receipt
from verification.receipts.request_digests import fingerprint_of, form_of

KEPT_FOR = timedelta(minutes=10)
LONGEST_REQUEST = timedelta(minutes=2)  # after that, its process is taken to have died
_HELD = "receipts.held"


class ActOnce:
    def __init__(self, get_response: Callable[[SignedInRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: SignedInRequest) -> HttpResponse:
        response = self.get_response(request)
        if fingerprint := request.META.get(_HELD):
            receipt = Receipt.objects.filter(pk=fingerprint)
            if response.status_code in ((200,) if request.htmx else (302, 303)):
                # After another step the same form means something new, as in: on, off, on.
                Receipt.objects.filter(user=request.user.pk, call="", done=True).delete()
                receipt.update(done=True, location=response.get("Location", ""))
            else:
                receipt.delete()
        return response

    def process_view(
        self, request: SignedInRequest, view: Callable[..., object], *_arguments: object
    ) -> HttpResponse | None:
        # The forms that need no sign-in do their work by setting cookies, which a repeat needs too.
        if not getattr(view, "login_required", True) or "csrfmiddlewaretoken" not in request.POST:
            return None
        fingerprint = fingerprint_of(request.user.pk, form_of(request))
        if not (earlier := _hold_or_wait(fingerprint, request.user.pk)):
            request.META[_HELD] = fingerprint
            return None
        messages.info(request, _("That form was sent twice. The second copy was ignored."))
        if earlier.location:
            return HttpResponseRedirect(earlier.location)
        return HttpResponseClientRefresh()


def _hold_or_wait(fingerprint: str, user_id: int) -> Receipt | None:
    """The receipt of an earlier copy that succeeded, or None once it is this copy's turn."""
    while True:
        now = timezone.now()
        lapsed = Q(at__lt=now - KEPT_FOR) | Q(done=False, at__lt=now - LONGEST_REQUEST)
        Receipt.objects.filter(lapsed | Q(at__gt=now + LONGEST_REQUEST), call="").delete()
        receipt, is_new = Receipt.objects.get_or_create(pk=fingerprint, user_id=user_id)
        if is_new or receipt.done:
            return None if is_new else receipt
        time.sleep(0.1)
