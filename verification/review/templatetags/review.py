from django import template

from verification.checks.models import StoredFlag
from verification.engine.flags.flag import FlagKind
from verification.flags.flag_text import KINDS

register = template.Library()


@register.filter
def flag_name(flag: StoredFlag) -> str:
    return str(KINDS[FlagKind(flag.kind)])
