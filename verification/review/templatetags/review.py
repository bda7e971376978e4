"""Lets a check's page show the review panel without its app importing this one."""

from typing import Any

from django import template

from verification.checks.models import Check, StoredFlag
from verification.engine.flags.flag import FlagKind
from verification.flags.flag_text import KINDS
from verification.review.views.panel import panel_context

register = template.Library()


@register.inclusion_tag("review/panel_body.html", takes_context=True)
def review_panel(context: template.Context, check: Check) -> dict[str, Any]:
    return panel_context(context["user"], check)


@register.filter
def flag_name(flag: StoredFlag) -> str:
    return str(KINDS[FlagKind(flag.kind)])
