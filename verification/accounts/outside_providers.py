"""The outside providers, as the desk has set them up."""

from collections.abc import Iterable

from verification.accounts.models import Desk
from verification.engine.retrieval.providers import (
    OUTSIDE_PROVIDERS,
    Provider,
    ProviderSettings,
    build_provider,
)


def provider_settings() -> ProviderSettings:
    desk = Desk.current()
    return ProviderSettings(desk.contact, desk.searxng_address, desk.google_key)


def outside_providers(names: Iterable[str]) -> list[Provider]:
    """Those of the names that are outside search providers; other names are passed over."""
    configured = provider_settings()
    return [build_provider(name, configured) for name in names if name in OUTSIDE_PROVIDERS]
