"""The HTTP API: the apps' routers behind bearer tokens, and the form of a refusal."""

from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied, RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, URLResolver
from django.utils.translation import gettext as _
from ninja import NinjaAPI, Swagger

from factcheck import __version__
from verification.accounts.tokens import BearerToken
from verification.checks.access import RefusedError
from verification.checks.intake.limits import TooManyError

api = NinjaAPI(
    title="Factcheck Desk",
    version=__version__,
    description="Make a token on your profile page, and paste it under Authorize.",
    auth=BearerToken(),
    urls_namespace="api",
    docs=Swagger({"validatorUrl": None}),  # its badge would load from another host
)

api.add_router("/checks", "verification.checks.api.router", tags=["checks"])
api.add_router("/checks", "verification.review.erasure_api.router", tags=["erasure"])
api.add_router("/checks", "verification.checks.images.api.router", tags=["images"])
api.add_router("/flags", "verification.flags.api.router", tags=["flags"])
api.add_router("", "verification.review.api.router", tags=["review"])
api.add_router("", "verification.sharing.api.router", tags=["sharing"])
api.add_router("", "verification.notices.api.router", tags=["notices"])


@api.exception_handler(PermissionDenied)
def _forbidden(request: HttpRequest, error: object) -> HttpResponse:
    return api.create_response(request, {"detail": _("Your role does not allow this.")}, status=403)


@api.exception_handler(RequestDataTooBig)
def _too_large(request: HttpRequest, error: object) -> HttpResponse:
    message = _("The request is larger than 2.5 MB. Shorten it.")
    return api.create_response(request, {"detail": message}, status=413)


@api.exception_handler(RefusedError)
def _refused(request: HttpRequest, error: object) -> HttpResponse:
    status = 429 if isinstance(error, TooManyError) else 409
    return api.create_response(request, {"detail": str(error)}, status=status)


def api_urls() -> tuple[list[URLPattern | URLResolver], str, str]:
    """The API's URLs. They ask for a token, so the sign-in page must not stand in their way."""
    patterns, app_name, namespace = api.urls
    for pattern in patterns:
        if isinstance(pattern, URLPattern):
            login_not_required(pattern.callback)
    return patterns, app_name, namespace
