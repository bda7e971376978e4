"""What django-axes counts failed sign-ins by."""

from collections.abc import Mapping

from django.http import HttpRequest

from verification.accounts.models import User


def throttled_name(request: HttpRequest, credentials: Mapping[str, str] | None) -> str:
    """Every spelling that opens an account counts against that account."""
    typed = (credentials or request.POST).get("username") or ""
    return User.normalize_username(typed.strip())


def no_address(request: HttpRequest) -> None:
    """Where a journalist signs in from is not ours to keep."""
