import json
from uuid import UUID

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from verification.accounts.access import SignedInRequest
from verification.accounts.models import User
from verification.audit.models import Entry
from verification.checks.models import Check
from verification.screens.trail.forms import TrailFilter
from verification.screens.trail.visibility import (
    ACTION_LABELS,
    may_read_payload,
    visible_entries,
    withheld_from,
)

PAGE_SIZE = 50


def trail(request: SignedInRequest) -> HttpResponse:
    form = TrailFilter(request.GET)
    entries = form.narrow(visible_entries(request.user)).order_by("-number")
    page = _page(request, entries)
    named = {entry.check_id for entry in page if entry.check_id}
    checks = Check.objects.visible_to(request.user).filter(pk__in=named)
    titles: dict[UUID | None, str] = dict(checks.values_list("pk", "title"))
    rows = [(entry, _label(entry), titles.get(entry.check_id)) for entry in page]
    return render(
        request, "screens/trail/trail.html", {"form": form, "page": page, "entries": rows}
    )


def timeline(request: SignedInRequest, check_id: UUID) -> HttpResponse:
    """One check's entries, oldest first: a fragment for htmx, and otherwise a page."""
    check = get_object_or_404(Check.objects.visible_to(request.user).only("title"), pk=check_id)
    page = _page(request, Entry.objects.filter(check_id=check_id).select_related("payload"))
    entries = [(entry, _label(entry), _remark(request.user, entry)) for entry in page]
    context = {"check_id": check_id, "subject": check.title, "page": page, "entries": entries}
    return render(request, f"screens/trail/{'timeline' if request.htmx else 'check'}.html", context)


def entry(request: SignedInRequest, number: int) -> HttpResponse:
    entry = get_object_or_404(visible_entries(request.user), pk=number)
    withheld = withheld_from(request.user, entry.check_id)
    for digest in withheld.snapshots:
        entry.text = entry.text.replace(digest, "…")
    readable = may_read_payload(request.user, entry) and not withheld.hides_payload(entry)
    context = {
        "entry": entry,
        "label": _label(entry),
        "facts": _spelt_out(entry.facts),
        "details": _spelt_out(entry.details or {}) if readable else [],
        "withheld": not readable,
        "erased": entry.content["payload"] and entry.details is None,
    }
    return render(request, "screens/trail/entry.html", context)


def _page(request: SignedInRequest, entries: QuerySet[Entry]) -> Page[Entry]:
    return Paginator(entries, PAGE_SIZE).get_page(request.GET.get("page"))


def _remark(user: User, entry: Entry) -> str:
    """What a person said of their own step."""
    details = (entry.actor_id and may_read_payload(user, entry) and entry.details) or {}
    return str(details.get("reason") or details.get("note") or "")


def _label(entry: Entry) -> str:
    return str(ACTION_LABELS.get(entry.action, entry.action))


def _spelt_out(values: dict[str, object]) -> list[tuple[str, str, bool]]:
    """Each name, its value as text, and whether that text is JSON."""
    return [
        (name, value, False)
        if isinstance(value, str)
        else (name, json.dumps(value, ensure_ascii=False, indent=2), True)
        for name, value in values.items()
    ]
