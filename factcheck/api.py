"""The HTTP API: the `router` of every app that has an `api.py`, behind bearer tokens."""

from importlib import import_module

from django.apps import apps
from django.contrib.auth.decorators import login_not_required
from django.urls import URLPattern, URLResolver
from django.utils.module_loading import module_has_submodule
from ninja import NinjaAPI

from verification.accounts.tokens import BearerToken

api = NinjaAPI(title="Factcheck Desk", auth=BearerToken(), urls_namespace="api")

for label, prefix in {"checks": "/checks", "flags": "/flags", "review": ""}.items():
    config = apps.get_app_config(label)
    if module_has_submodule(config.module, "api"):
        api.add_router(prefix, import_module(f"{config.name}.api").router, tags=[label])


def api_urls() -> tuple[list[URLPattern | URLResolver], str, str]:
    """The API's URLs. They ask for a token, so the sign-in page must not stand in their way."""
    patterns, app_name, namespace = api.urls
    for pattern in patterns:
        if isinstance(pattern, URLPattern):
            login_not_required(pattern.callback)
    return patterns, app_name, namespace
