"""The HTTP API: the `router` of every app that has an `api.py`, behind bearer tokens."""

from importlib import import_module

from django.apps import apps
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, URLResolver
from django.utils.module_loading import module_has_submodule
from django.utils.translation import gettext as _
from ninja import NinjaAPI, Swagger

from factcheck import __version__
from verification.accounts.tokens import BearerToken
from verification.checks.access import RefusedError
from verification.checks.limits import TooManyError

api = NinjaAPI(
    title="Factcheck Desk",
    version=__version__,
    description="Make a token on your profile page, and paste it under Authorize.",
    auth=BearerToken(),
    urls_namespace="api",
    docs=Swagger({"validatorUrl": None}),  # its badge would load from another host
)

for label, prefix in {"checks": "/checks", "flags": "/flags", "review": ""}.items():
    config = apps.get_app_config(label)
    if module_has_submodule(config.module, "api"):
        api.add_router(prefix, import_module(f"{config.name}.api").router, tags=[label])


@api.exception_handler(PermissionDenied)
def _forbidden(request: HttpRequest, error: object) -> HttpResponse:
    return api.create_response(request, {"detail": _("Your role does not allow this.")}, status=403)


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
