"""Users and their API tokens."""

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from verification.accounts import changes
from verification.accounts.access import SignedInRequest, require_role, role_required
from verification.accounts.forms import NewUserForm, TokenForm, UserForm
from verification.accounts.models import Role, Token, User
from verification.accounts.password_links import link_path
from verification.accounts.views.secrets import hand_over

PAGE_SIZE = 50


@role_required(Role.ADMIN)
def users(request: SignedInRequest) -> HttpResponse:
    form = NewUserForm(request.POST or None)
    if form.is_valid():
        form.instance.set_unusable_password()
        changes.save_user(form.instance, request.user)
        return _show_password_link(request, form.instance)
    listed = User.objects.annotate(token_count=Count("tokens")).order_by("-is_active", "username")
    page = Paginator(listed, PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "accounts/users.html", {"form": form, "page": page})


@role_required(Role.ADMIN)
def user(request: SignedInRequest, user_id: int) -> HttpResponse:
    form = UserForm(request.POST or None, instance=get_object_or_404(User, pk=user_id))
    if form.is_bound:
        with transaction.atomic():
            # Two admins who demote each other at once must not leave the desk without one.
            list(User.objects.filter(role=Role.ADMIN).select_for_update(no_key=True))
            if form.is_valid():
                changes.save_user(form.instance, request.user)
                messages.success(request, _("Saved."))
                return redirect("/" if user_id == request.user.pk else "accounts:users")
    context = {"form": form, "person": form.instance, "token_form": TokenForm()}
    return render(request, "accounts/user.html", context)


@role_required(Role.ADMIN)
@require_POST
def password_link(request: SignedInRequest, user_id: int) -> HttpResponse:
    person = get_object_or_404(User, pk=user_id)
    if not person.is_active:
        return _refuse_inactive(request, person)
    changes.renew_password_link(person, request.user)
    return _show_password_link(request, person)


def profile(request: SignedInRequest) -> HttpResponse:
    context = {"person": request.user, "token_form": TokenForm()}
    return render(request, "accounts/profile.html", context)


@require_POST
def issue_token(request: SignedInRequest, user_id: int) -> HttpResponse:
    person = _self_or_managed(request, user_id)
    if not person.is_active:
        return _refuse_inactive(request, person)
    form = TokenForm(request.POST)
    if not form.is_valid():
        messages.error(request, _("Say in a few words what the token is for."))
        return redirect(_page_of(request, person))
    secret = changes.grant_token(person, form.instance.name, request.user)
    return hand_over(request, secret, _page_of(request, person))


@require_POST
def revoke_token(request: SignedInRequest, user_id: int, token_id: int) -> HttpResponse:
    person = _self_or_managed(request, user_id)
    changes.revoke_token(get_object_or_404(Token, pk=token_id, user=person), request.user)
    messages.success(request, _("The token no longer works."))
    return redirect(_page_of(request, person))


def _self_or_managed(request: SignedInRequest, user_id: int) -> User:
    if user_id != request.user.pk:
        require_role(request.user, Role.ADMIN)
    return get_object_or_404(User, pk=user_id)


def _page_of(request: SignedInRequest, person: User) -> str:
    if person == request.user:
        return reverse("accounts:profile")
    return reverse("accounts:user", args=[person.pk])


def _refuse_inactive(request: SignedInRequest, person: User) -> HttpResponse:
    messages.error(request, _("This user may not sign in. Allow that first."))
    return redirect(_page_of(request, person))


def _show_password_link(request: SignedInRequest, person: User) -> HttpResponse:
    link = request.build_absolute_uri(settings.PUBLIC_URL + link_path(person))
    return hand_over(request, link, reverse("accounts:users"), link_for=person.username)
