"""System checks: a setting that cannot work stops the command, and the message has the remedy."""

import ipaddress
from collections.abc import Iterator
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.checks import ERROR, WARNING, CheckMessage, register

from verification.accounts.models import PROVIDER_NAMES
from verification.engine.languages import LANGUAGES
from verification.engine.retrieval.urls import is_web_url

SHORTEST_KEY = 16


# A short command asks for this tag alone, since Django's own checks import every screen.
@register("settings")
def check_environment(**kwargs: Any) -> list[CheckMessage]:
    return [
        CheckMessage(
            WARNING if name == "SECRET_KEY" else ERROR,  # it works, and may have signed a trail
            f"FACTCHECK_{name} {fault}.",
            hint=remedy,
            id=f"factcheck.{name}",
        )
        for name, fault, remedy in _faults()
    ]


def _faults() -> Iterator[tuple[str, str, str]]:
    for provider in settings.PROVIDERS:
        if provider not in PROVIDER_NAMES:
            yield "PROVIDERS", f"names {provider!r}", f"Choose from {', '.join(PROVIDER_NAMES)}."
    for language in set(settings.CLAIM_LANGUAGES) - set(LANGUAGES):
        yield "LANGUAGES", f"names {language!r}", f"Choose from {', '.join(LANGUAGES)}."
    for network in settings.ALLOW_NETWORKS:
        try:
            ipaddress.ip_network(network, strict=False)
        except ValueError:
            yield "ALLOW_NETWORKS", f"lists {network!r}", "Write ranges such as 10.1.0.0/16."
    if settings.PUBLIC_URL and (
        not is_web_url(settings.PUBLIC_URL) or urlsplit(settings.PUBLIC_URL).path
    ):
        yield "URL", "is not the root of a site", "Write it as https://desk.example.org."
    if settings.SEARXNG_URL and not is_web_url(settings.SEARXNG_URL):
        yield "SEARXNG_URL", "is not a web address", "Write it as http://localhost:8080."
    if not settings.CELERY_BROKER_URL.startswith(("redis", "sqla+sqlite:", "memory:")):
        yield "BROKER_URL", "names an unknown broker", "Write it as redis://localhost:6379/0."
    if len(settings.SECRET_KEY) < SHORTEST_KEY:
        yield "SECRET_KEY", "is easy to guess", "Make one with `openssl rand -hex 32`."
    if settings.WORKER_THREADS < 2:
        yield "WORKER_THREADS", "is below 2", "Training takes one thread, so give at least 2."
