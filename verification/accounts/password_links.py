"""The link with which a user chooses a password. Only the latest one works, and only once."""

from typing import Any

from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from verification.accounts.models import User


class LatestLinkOnly(PasswordResetTokenGenerator):
    def check_token(self, user: Any, token: str | None) -> bool:
        return super().check_token(user, token) and user.is_active

    def _make_hash_value(self, user: Any, timestamp: int) -> str:
        state = super()._make_hash_value(user, timestamp)
        return f"{state} {user.password_links}" if user.password_links else state


link_codes = LatestLinkOnly()


def link_path(user: User) -> str:
    code = [urlsafe_base64_encode(b"%d" % user.pk), link_codes.make_token(user)]
    return reverse("accounts:choose_password", args=code)
