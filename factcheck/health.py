"""Say whether checks can run, and why a request could not be stored."""

import errno
import sys
from collections.abc import Callable

from django.db import Error as DatabaseError
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.defaults import server_error

from factcheck.models import Worker

Handler = Callable[[HttpRequest], HttpResponse]


def answer_health(get_response: Handler) -> Handler:
    """Middleware, so that a load balancer may ask by any host name and without TLS."""
    return lambda request: _health() if request.path == "/healthz" else get_response(request)


def _health() -> JsonResponse:
    try:
        workers = Worker.objects.ready().count()
    except DatabaseError:
        return JsonResponse({"status": "no database"}, status=503)
    if not workers:
        return JsonResponse({"status": "no worker is ready"}, status=503)
    return JsonResponse({"status": "ok", "workers": workers})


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
