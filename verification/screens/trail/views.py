import json
from uuid import UUID

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from verification.accounts.access import SignedInRequest
from verification.audit.models import TrailEntry
from verification.checks.access import get_check
from verification.checks.models import Check
from verification.screens.trail.access import (
    ACTION_LABELS,
    may_read_payload,
    visible_entries,
    withheld_from,
)
from verification.screens.trail.forms import TrailFilter
from verification.screens.trail.particulars import lines_for

PAGE_SIZE = 50


def trail(request: SignedInRequest) -> HttpResponse:
    form = TrailFilter(request.GET)
    page = _page(request, form.narrow(visible_entries(request.user)).order_by("-number"))
    named = {entry.check_id for entry in page if entry.check_id}
    checks = Check.objects.visible_to(request.user).filter(pk__in=named)
    titles: dict[UUID | None, str] = dict(checks.values_list("pk", "title"))
    rows = [(line, titles.get(line.entry.check_id)) for line in lines_for(request.user, page)]
    return render(request, "screens/trail/trail.html", {"form": form, "page": page, "rows": rows})


def timeline(request: SignedInRequest, check_id: UUID) -> HttpResponse:
    """One check's entries, oldest first: a fragment for htmx, and otherwise a page."""
    check = get_check(request.user, check_id)
    page = _page(request, TrailEntry.objects.filter(check_id=check_id))
    versions, visible = check.versions_so_far(), Check.objects.visible_to(request.user)
    while later := visible.filter(corrects=versions[-1]).first():
        versions.append(later)
    lines = lines_for(request.user, page)
    context = {"check": check, "versions": versions, "page": page, "lines": lines}
    return render(request, f"screens/trail/{'timeline' if request.htmx else 'check'}.html", context)


def entry(request: SignedInRequest, number: int) -> HttpResponse:
    entry = get_object_or_404(visible_entries(request.user), pk=number)
    withheld = withheld_from(request.user, entry.check_id)
    for digest in withheld.snapshots:
        entry.text = entry.text.replace(digest, "…")
    readable = may_read_payload(request.user, entry) and not withheld.hides_payload(entry)
    context = {
        "entry": entry,
        "sentence": lines_for(request.user, [entry])[0].sentence,
        "label": ACTION_LABELS.get(entry.action, entry.action),
        "has_check": entry.check_id and Check.objects.filter(pk=entry.check_id).exists(),
        "facts": _spelt_out(entry.facts),
        "details": _spelt_out(entry.details or {}) if readable else [],
        "withheld": not readable,
        "erased": entry.content["payload"] and entry.details is None,
    }
    return render(request, "screens/trail/entry.html", context)


def _page(request: SignedInRequest, entries: QuerySet[TrailEntry]) -> Page[TrailEntry]:
    return Paginator(entries.select_related("payload"), PAGE_SIZE).get_page(request.GET.get("page"))


def _spelt_out(values: dict[str, object]) -> list[tuple[str, str, bool]]:
    """Each name, its value as text, and whether that text is JSON."""
    return [
        (name, value, False)
        if isinstance(value, str)
        else (name, json.dumps(value, ensure_ascii=False, indent=2), True)
        for name, value in values.items()
    ]
