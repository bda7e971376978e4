"""Say whether checks can run, and why a request could not be stored."""

import errno
import shutil
import sys
import tempfile
from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFilesSent
from django.db import Error as DatabaseError
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.defaultfilters import filesizeformat
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.defaults import bad_request, server_error

from factcheck.models import Worker
from verification.checks.intake.inputs import MAX_INPUT

Handler = Callable[[HttpRequest], HttpResponse]
ROOM_FOR_A_CHECK = 5_000_000  # bytes


def answer_health(get_response: Handler) -> Handler:
    """Middleware, so that a load balancer may ask by any host name and without TLS."""
    return lambda request: _health() if request.path == "/healthz" else get_response(request)


def _health() -> JsonResponse:
    if _disk_is_full():  # first, because it also keeps a worker from saying that it is ready
        return JsonResponse({"status": "the disk is full"}, status=503)
    try:
        workers = Worker.objects.ready().count()
    except DatabaseError:
        return JsonResponse({"status": "no database"}, status=503)
    if not workers:
        return JsonResponse({"status": "no worker is ready"}, status=503)
    return JsonResponse({"status": "ok", "workers": workers})


def _disk_is_full() -> bool:
    """A quota or a read-only disk shows only when something is written."""
    try:
        with tempfile.TemporaryFile(dir=settings.HOME, buffering=0) as probe:
            probe.write(bytes(4096))
    except OSError:
        return True
    return shutil.disk_usage(settings.HOME).free < ROOM_FOR_A_CHECK


def explain_refusal(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Name the limit that a form went over. Django refuses it before any view has read it."""
    if isinstance(exception, RequestDataTooBig):
        message = _(
            "That is more than %(size)s of text. A pasted text can have %(limit)s characters."
        ) % {"size": filesizeformat(settings.DATA_UPLOAD_MAX_MEMORY_SIZE), "limit": MAX_INPUT}
    elif isinstance(exception, TooManyFilesSent):
        message = _("One form can carry %(limit)s files. Send them as one zip file.") % {
            "limit": settings.DATA_UPLOAD_MAX_NUMBER_FILES
        }
    else:
        return bad_request(request, exception)
    # htmx draws a 400 in place of the form, and leaves the form and its text alone after a 413.
    return HttpResponse(render_to_string("400.html", {"limit": message}), status=413)


def explain_failure(request: HttpRequest) -> HttpResponse:
    """A full disk or a lost database is a reason to try again, which a 500 does not say."""
    error = sys.exception()
    disk_full = isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)
    if not (disk_full or isinstance(error, OperationalError)):
        return server_error(request)
    message = _(
        "Nothing was saved: the disk is full or the database is out of reach. "
        "Tell your admin, then go back and try again."
    )
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": message}, status=503)
    return HttpResponse(message, content_type="text/plain; charset=utf-8", status=503)
