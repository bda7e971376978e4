"""The first run, and the desk's settings."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from verification.accounts.access import SignedInRequest, role_required
from verification.accounts.changes import save_desk, save_user
from verification.accounts.first_run import first_run_code, needs_first_admin
from verification.accounts.forms import DeskForm, FirstAdminForm
from verification.accounts.models import Desk, Role, User
from verification.accounts.views.signing_in import PASSWORD_BACKEND

LOOPBACK_HOSTS = ("localhost", "127.", "[::1]")


@login_not_required
def first_run(request: HttpRequest, code: str) -> HttpResponse:
    if not constant_time_compare(code, first_run_code()):
        raise Http404
    if not needs_first_admin():
        messages.info(request, _("This link has been used. Sign in instead."))
        return redirect("accounts:login")
    admin_form = FirstAdminForm(request.POST or None, instance=User(role=Role.ADMIN))
    desk_form = DeskForm(request.POST or None, instance=Desk.objects.get_or_create()[0])
    if admin_form.is_valid() and desk_form.is_valid():
        admin = admin_form.save(commit=False)
        with transaction.atomic():
            Desk.objects.select_for_update().get()  # two tabs may send the form at once
            if not needs_first_admin():
                return redirect(request.path)
            save_user(admin, actor=None)
            save_desk(desk_form.instance, actor=admin)
        login(request, admin, PASSWORD_BACKEND)
        return redirect("accounts:welcome")
    context = {"admin_form": admin_form, "desk_form": desk_form}
    return render(request, "accounts/first_run.html", context)


@role_required(Role.ADMIN)
def welcome(request: SignedInRequest) -> HttpResponse:
    context = {
        "address": settings.PUBLIC_URL or request.build_absolute_uri("/"),
        "command": "./run" if (settings.ASSETS / "run").exists() else "factcheck",
        "only_here": not settings.PUBLIC_URL and request.get_host().startswith(LOOPBACK_HOSTS),
    }
    return render(request, "accounts/welcome.html", context)


@role_required(Role.ADMIN)
def desk(request: SignedInRequest) -> HttpResponse:
    form = DeskForm(request.POST or None, instance=Desk.current())
    if form.is_valid():
        save_desk(form.instance, request.user)
        messages.success(request, _("Saved."))
        return redirect("accounts:desk")
    return render(request, "accounts/desk.html", {"form": form})
