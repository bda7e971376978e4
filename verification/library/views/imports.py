from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from verification.accounts.access import SignedInRequest, require_role, role_required
from verification.accounts.models import Role
from verification.library import entries, imports
from verification.library.forms import UploadForm
from verification.library.models import Import
from verification.library.views.paging import page_of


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
    if not request.htmx:
        faults = page_of(request, job.faults.order_by("kept", "pk"))
        context = {
            "job": job,
            "page": faults,
            "most_faults": imports.MAX_FAULTS,
            "is_unindexed": job.entries.filter(awaits_fingerprint=True).exists(),
        }
        return render(request, "library/import.html", context)
    if job.is_unfinished:
        return render(request, "library/import_progress.html", {"job": job})
    return HttpResponseClientRefresh()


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
    job = get_object_or_404(Import.objects.exclude(pk__in=Import.objects.unfinished()), pk=pk)
    entries.remove(job.entries.all(), request.user, job.name)
    messages.success(request, _("Removed from the library."))
    return redirect(job)
