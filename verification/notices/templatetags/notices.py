"""`{% load notices %}`: the count in the header, a notice's words, and the deadline's card."""

from typing import Any

from django import template
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext_lazy as _

from verification.accounts.models import User
from verification.checks.access import may_edit
from verification.checks.models import Check
from verification.notices.delivery import KINDS
from verification.notices.forms import deadline_card
from verification.notices.models import Notice

register = template.Library()
MOST_COUNTED = 99
_SENTENCES = {
    "assigned": _("%(who)s assigned this check to %(assignee)s."),
    "assigned:you": _("%(who)s assigned this check to you."),
    "assigned:actor": _("%(who)s took on the review of this check."),
    "sent_back": _("%(who)s sent this check back."),
    "commented": _("%(who)s commented on this check."),
    "signed_off": _("%(who)s signed off this check."),
    "shared:reader": _("%(who)s shared this check with you to read."),
    "shared:coworker": _("%(who)s made you a co-worker on this check."),
    "shared:newsroom": _("%(who)s shared this check with the whole newsroom."),
    "deadline_passed": _("The deadline for the claimant’s reply has passed."),
}


@register.filter
def unread_notices(user: User) -> str:
    count = Notice.objects.for_user(user).filter(read=False).order_by()[: MOST_COUNTED + 1].count()
    return f"{MOST_COUNTED}+" if count > MOST_COUNTED else str(count or "")


@register.filter
def sentence(notice: Notice, reader: User) -> SafeString:
    entry = notice.entry
    kind, assignee = KINDS[entry.action], entry.facts.get("assignee")
    names = {"who": entry.content["actor_name"], "assignee": assignee}
    parties = {reader.username: "you", names["who"]: "actor"}
    variant = parties.get(assignee) if assignee else entry.facts.get("kind")
    words = _SENTENCES.get(f"{kind}:{variant}") or _SENTENCES[kind]
    gaps = {gap: format_html("<bdi>{}</bdi>", name) for gap, name in names.items()}
    return mark_safe(escape(words) % gaps)


@register.inclusion_tag("notices/deadline.html")
def reply_deadline(user: User, check: Check) -> dict[str, Any]:
    return deadline_card(check) if may_edit(user, check) and not check.is_example else {}
