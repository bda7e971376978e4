"""Which entries a user may read, and the words for them."""

from functools import cache
from importlib import import_module
from typing import Any

from django.apps import apps
from django.db.models import Q, QuerySet
from django.utils.module_loading import module_has_submodule
from django_stubs_ext import StrOrPromise

from verification.accounts.actions import LABELS as ACCOUNT_ACTIONS
from verification.accounts.models import User
from verification.audit.models import Entry


def visible_checks(user: User) -> QuerySet[Any]:
    # By name, because `checks` imports this app.
    checks: QuerySet[Any] = apps.get_model("checks", "Check").objects.visible_to(user)
    return checks


def visible_entries(user: User) -> QuerySet[Entry]:
    """Those of the checks the user sees, and their own. Only admins see others' accounts."""
    entries = Entry.objects.all()
    if user.is_admin:
        return entries
    if user.is_editor:
        return entries.filter(Q(actor=user) | ~Q(action__in=ACCOUNT_ACTIONS))
    of_checks = Q(check_id__in=visible_checks(user).values("pk"))
    return entries.filter(of_checks | Q(check_id=None, actor=user))


def may_read_payload(user: User, entry: Entry) -> bool:
    return not entry.confidential or user.is_editor or entry.actor_id == user.pk


@cache
def action_labels() -> dict[str, StrOrPromise]:
    """The `LABELS` of every app's `actions.py`."""
    labels: dict[str, StrOrPromise] = {}
    for config in apps.get_app_configs():
        if config.name.startswith("verification.") and module_has_submodule(
            config.module, "actions"
        ):
            labels |= import_module(f"{config.name}.actions").LABELS
    return labels
