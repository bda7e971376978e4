"""`{% load keeping %}`: the card on which a check is released or deleted."""

from typing import Any

from django import template

from verification.accounts.models import User
from verification.checks.access import answers_for, in_charge
from verification.checks.confidential import has_private_words
from verification.checks.edit.release import may_release
from verification.checks.models import Check

register = template.Library()


@register.inclusion_tag("checks/keeping.html")
def keeping(user: User, check: Check) -> dict[str, Any]:
    return {
        "check": check,
        "private": in_charge(user, check) and has_private_words(check),
        "may_release": may_release(user, check),
        "may_delete": not check.is_frozen and answers_for(user, check),
    }
