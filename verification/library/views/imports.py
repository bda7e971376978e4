from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from verification.accounts.access import SignedInRequest, require_role, role_required
from verification.accounts.models import Role
from verification.library import imports
from verification.library.forms import KindForm, UploadForm
from verification.library.importing import changes
from verification.library.importing.inputs import uploaded
from verification.library.importing.preview import MAX_TABLES, previews
from verification.library.models import Import
from verification.library.views.pagination import page_of


@role_required(Role.EDITOR)
def index(request: SignedInRequest) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        files = form.cleaned_data["uploads"]
        return redirect(imports.queue_files(files, Import.Purpose.ENTRIES, request.user))
    jobs = Import.objects.select_related("by").order_by("-pk")
    return render(request, "library/imports.html", {"form": form, "page": page_of(request, jobs)})


@role_required(Role.EDITOR)
@require_POST
def download_feed(request: SignedInRequest) -> HttpResponse:
    under_way = Import.objects.unfinished().filter(url=imports.FEED_URL).first()
    return redirect(
        under_way or imports.queue_download(imports.FEED_URL, Import.Purpose.ENTRIES, request.user)
    )


@role_required(Role.EDITOR)
def detail(request: SignedInRequest, pk: int) -> HttpResponse:
    job = get_object_or_404(Import, pk=pk)
    if job.awaits_preview:
        return _preview(request, job)
    if not request.htmx:
        faults = page_of(request, job.faults.order_by("kept", "pk"))
        context = {
            "job": job,
            "page": faults,
            "most_faults": imports.MAX_FAULTS,
            "is_unindexed": job.entries.filter(awaits_fingerprint=True).exists(),
            "may_remove_too_much": changes.may_remove_too_much(job),
            "can_undo": job.entries.exists() or job.repeats.exists(),
        }
        return render(request, "library/import.html", context)
    if job.is_unfinished:
        return render(request, "library/import_progress.html", {"job": job})
    return HttpResponseClientRefresh()


def _preview(request: SignedInRequest, job: Import) -> HttpResponse:
    form = KindForm(request.POST)
    kind = form.cleaned_data["kind"] if form.is_valid() else ""
    tables = previews(uploaded(job), kind)
    is_clear = all(table.columns.kind for table in tables)
    if request.method == "POST" and is_clear and "again" not in request.POST:
        imports.confirm(job.pk, kind)
        return redirect(job)
    context = {
        "job": job,
        "tables": tables,
        "form": form if any(table.columns.doubt for table in tables) else None,
        "is_clear": is_clear,
        "is_cut_short": len(tables) == MAX_TABLES,
    }
    return render(request, "library/preview.html", context)


@role_required(Role.EDITOR)
@require_POST
def cancel(request: SignedInRequest, pk: int) -> HttpResponse:
    job = get_object_or_404(Import, pk=pk)
    if job.purpose != Import.Purpose.ENTRIES:
        require_role(request.user, Role.ADMIN)
    imports.cancel(job.pk, request.user)
    return redirect(job)


@role_required(Role.EDITOR)
@require_POST
def undo(request: SignedInRequest, pk: int) -> HttpResponse:
    finished = Import.objects.exclude(pk__in=Import.objects.unfinished())
    job = get_object_or_404(finished, pk=pk, purpose=Import.Purpose.ENTRIES)
    counts = changes.undo(job, request.user)
    outcomes = {
        "removed": _("Entries removed: %(count)s."),
        "restored": _("Entries that have their earlier details again: %(count)s."),
        "shared": _("Entries that stay, because a later import also brought them: %(count)s."),
        "samples": _("Entries that stay, because they are confirmed author samples: %(count)s."),
    }
    said = [text % {"count": counts[name]} for name, text in outcomes.items() if counts[name]]
    opening = _("The import is undone.")
    if job.overwrote_for_good:
        opening = _("The import is undone, except for the ratings that it overwrote.")
    messages.success(request, " ".join([opening, *said]))
    return redirect(job)
