"""Show a new token or password link on a page that can be reloaded without making another.

The secret waits in a short-lived cookie, so the server never holds a copy of it.
"""

from django.contrib import messages
from django.core import signing
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from verification.accounts.access import SignedInRequest

COOKIE = "new_secret"
SHOWN_SECONDS = 300


def hand_over(request: SignedInRequest, secret: str, back: str, link_for: str = "") -> HttpResponse:
    """`link_for` names the user, if the secret is a password link."""
    path = reverse("accounts:secret")
    response = redirect(path)
    content = {"secret": secret, "back": back, "link_for": link_for}
    response.set_cookie(
        COOKIE,
        signing.dumps(content, salt=_salt(request)),
        max_age=SHOWN_SECONDS,
        path=path,
        secure=request.is_secure(),
        httponly=True,
        samesite="Strict",
    )
    return response


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def secret(request: SignedInRequest) -> HttpResponse:
    cookie = request.COOKIES.get(COOKIE, "")
    try:
        content = signing.loads(cookie, salt=_salt(request), max_age=SHOWN_SECONDS)
    except signing.BadSignature:
        messages.info(request, _("That is no longer shown. If you did not copy it, make another."))
        return redirect("accounts:profile")
    if request.method != "POST":
        return render(request, "accounts/secret.html", content)
    response = redirect(content["back"])
    response.delete_cookie(COOKIE, path=request.path, samesite="Strict")
    return response


def _salt(request: SignedInRequest) -> str:
    return f"{COOKIE} {request.session.session_key}"
