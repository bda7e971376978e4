"""API tokens."""

import hashlib
import secrets

from django.http import HttpRequest
from ninja.security import HttpBearer

from verification.accounts.models import Token, User


class TokenRequest(HttpRequest):
    """The type of `request` in an API call."""

    auth: User
    user: User


def issue_token(user: User, name: str) -> str:
    secret = f"fcd_{secrets.token_urlsafe(32)}"
    Token.objects.create(user=user, name=name, digest=_digest(secret))
    return secret


class BearerToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        user = User.objects.filter(is_active=True, tokens__digest=_digest(token)).first()
        if user:
            request.user = user  # so that pages and the API share their access rules
        return user


def _digest(secret: str) -> str:
    # A token is long and random, so it needs neither salt nor a slow hash.
    return hashlib.sha256(secret.encode()).hexdigest()
