from typing import Any

from django import template

from verification.accounts.models import User
from verification.checks.models import Check, StoredFlag
from verification.engine.flags.flag import FlagKind
from verification.flags.flag_text import KINDS

register = template.Library()


@register.filter
def flag_name(flag: StoredFlag) -> str:
    return str(KINDS[FlagKind(flag.kind)])


@register.inclusion_tag("review/corrected_by_others.html")
def corrected_by_others(user: User) -> dict[str, Any]:
    """Tells a first author of each correction under way that somebody else has started."""
    checks = Check.objects.filter(first_author=user).exclude(state=Check.State.SIGNED_OFF)
    return {"checks": checks.exclude(author=user).select_related("author").defer("input")}
