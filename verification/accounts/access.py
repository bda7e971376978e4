"""Who may open what. Every view needs a sign-in unless it is marked `login_not_required`."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseRedirect
from django_htmx.middleware import HtmxDetails

from verification.accounts.models import User

Arguments = ParamSpec("Arguments")
Request = TypeVar("Request", bound=HttpRequest)
Response = TypeVar("Response")


class SignedInRequest(HttpRequest):
    """The type of `request` in a view."""

    user: User
    htmx: HtmxDetails


class SignInRequired(LoginRequiredMiddleware):
    def handle_no_permission(
        self, request: HttpRequest, view_func: Callable[..., object]
    ) -> HttpResponseRedirect:
        htmx = HtmxDetails(request)
        if not htmx:
            return redirect_to_login(request.get_full_path())
        # htmx would follow a redirect and swap the sign-in page into a fragment.
        response = redirect_to_login(htmx.current_url_abs_path or "/")
        response.status_code = 401
        response["HX-Redirect"] = response.url
        return response


def require_role(user: object, role: str) -> None:
    if not (isinstance(user, User) and user.has_role(role)):
        raise PermissionDenied


def role_required(
    role: str,
) -> Callable[
    [Callable[Concatenate[Request, Arguments], Response]],
    Callable[Concatenate[Request, Arguments], Response],
]:
    """Answer 403 to anyone below `role`. It guards pages and API calls alike."""

    def decorate(
        view: Callable[Concatenate[Request, Arguments], Response],
    ) -> Callable[Concatenate[Request, Arguments], Response]:
        @wraps(view)
        def guarded(
            request: Request, /, *args: Arguments.args, **kwargs: Arguments.kwargs
        ) -> Response:
            require_role(request.user, role)
            return view(request, *args, **kwargs)

        return guarded

    return decorate
