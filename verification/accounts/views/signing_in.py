"""Signing in, and choosing a password."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import views as auth
from django.contrib.auth.forms import AuthenticationForm
from django.db import transaction
from django.http import HttpResponse
from django.urls import reverse_lazy
from django.utils.translation import gettext as _

from verification.accounts.changes import save_password
from verification.accounts.first_run import needs_first_admin
from verification.accounts.forms import ChangePasswordForm, ChoosePasswordForm
from verification.accounts.password_links import link_codes
from verification.audit.trail import record

PASSWORD_BACKEND = "django.contrib.auth.backends.ModelBackend"


class SignIn(auth.LoginView):
    template_name = "accounts/login.html"
    extra_context = {"needs_first_admin": needs_first_admin}

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        record("user.signed_in", actor=form.get_user())
        return super().form_valid(form)


class ChangePassword(auth.PasswordChangeView):
    template_name = "accounts/password.html"
    form_class = ChangePasswordForm
    success_url = reverse_lazy("accounts:profile")

    @transaction.atomic
    def form_valid(self, form: Any) -> HttpResponse:
        response = super().form_valid(form)
        save_password(form.user, actor=form.user)
        messages.success(self.request, _("Your password is changed."))
        return response


class ChoosePassword(auth.PasswordResetConfirmView):
    """Where the one-time link from an admin leads."""

    template_name = "accounts/password.html"
    form_class = ChoosePasswordForm
    token_generator = link_codes
    success_url = "/"
    post_reset_login = True
    post_reset_login_backend = PASSWORD_BACKEND

    @transaction.atomic
    def form_valid(self, form: Any) -> HttpResponse:
        response = super().form_valid(form)
        save_password(form.user, actor=form.user)
        return response
