"""The link that creates the first admin. It is dead as soon as an admin can sign in."""

from django.urls import reverse
from django.utils.crypto import salted_hmac

from verification.accounts.models import User


def needs_first_admin() -> bool:
    return not User.objects.admins_who_sign_in().exists()


def first_run_code() -> str:
    return salted_hmac("accounts.first_run", "", algorithm="sha256").hexdigest()[:32]


def first_run_path() -> str:
    return reverse("accounts:first_run", args=[first_run_code()])
