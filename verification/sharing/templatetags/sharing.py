"""`{% load sharing %}`: the card on which a check is shared."""

from typing import Any

from django import template

from verification.accounts.models import User
from verification.checks.access import may_edit
from verification.checks.models import Check
from verification.sharing.forms import ShareForm
from verification.sharing.shares import may_share, shares_of

register = template.Library()


@register.inclusion_tag("sharing/card.html")
def sharing(user: User, check: Check) -> dict[str, Any]:
    if check.is_example or not may_edit(user, check):
        return {}
    form = ShareForm(check) if may_share(user, check) else None
    return {"check": check, "shares": shares_of(check), "form": form}
