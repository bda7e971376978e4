"""Which entries a user may read, and the words for them."""

from functools import cache
from typing import Any

from django.apps import apps
from django.db.models import Q, QuerySet
from django_stubs_ext import StrOrPromise

from verification.accounts.actions import LABELS as ACCOUNT_ACTIONS
from verification.accounts.models import User
from verification.audit.models import Entry
from verification.discovery import app_modules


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


def pages_hidden_from(user: User, entry: Entry) -> list[tuple[str, str]]:
    """The snapshots of each confidential page of the entry's check that is not theirs to see."""
    if user.is_editor or entry.check_id is None:
        return []
    pages = apps.get_model("checks", "StoredPage").objects.exclude(in_check__author=user)
    hidden = pages.filter(in_check=entry.check_id, confidential=True)
    return list(hidden.values_list("text_snapshot", "raw_snapshot"))


def may_read_payload(user: User, entry: Entry) -> bool:
    return not entry.confidential or user.is_editor or entry.actor_id == user.pk


@cache
def action_labels() -> dict[str, StrOrPromise]:
    """The `LABELS` of every app's `actions.py`."""
    modules = app_modules("actions")
    return {action: label for module in modules for action, label in module.LABELS.items()}
