"""Start a job, follow it and cancel it."""

from uuid import uuid4

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from verification.accounts.access import SignedInRequest
from verification.accounts.models import User
from verification.console import model_jobs
from verification.console.forms import TrainForm
from verification.console.models import ModelJob
from verification.console.views.access import admin_only, task_or_404
from verification.engine.learning.adaptation import ADAPT, can_adapt
from verification.registry import transfers, versions
from verification.registry.active import active_versions
from verification.registry.versions import RegistryError


@admin_only
def train(request: SignedInRequest, name: str) -> HttpResponse:
    task, active = task_or_404(name), active_versions().get(name)
    adaptable = bool(active and can_adapt(versions.load(active)))
    form = TrainForm(task, adaptable, request.POST if request.method == "POST" else None)
    if chosen := request.GET.getlist("data"):
        form.initial["sources"] = chosen
    if form.is_valid():
        job = ModelJob(kind=ModelJob.Kind.TRAIN, task=name, **form.cleaned_data)
        job.ablate &= job.recipe != ADAPT
        try:
            return start(job, request.user)
        except RegistryError as error:
            form.add_error(None, str(error))
    page = Paginator(ModelJob.objects.filter(task=name), 10).get_page(request.GET.get("page"))
    context = {"task": name, "form": form, "page": page}
    return render(request, "console/train.html", context, status=400 if form.errors else 200)


@admin_only
def job(request: SignedInRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(ModelJob, pk=pk)
    if request.htmx:
        if not found.is_unfinished:
            return HttpResponseClientRefresh()
        return render(request, "console/job_progress.html", {"job": found})
    if found.comparison_id:
        return redirect("console:comparison", found.comparison_id)
    if found.status == ModelJob.Status.DONE:
        return redirect("console:version", found.candidate_id)
    return render(request, "console/job.html", {"job": found, "task": found.task})


@admin_only
@require_POST
def cancel(request: SignedInRequest, pk: int) -> HttpResponse:
    model_jobs.cancel(get_object_or_404(ModelJob, pk=pk).pk, request.user)
    return redirect("console:job", pk)


def start(new: ModelJob, admin: User) -> HttpResponse:
    model_jobs.queue(new, admin)
    return redirect(reverse("console:job", args=[new.pk]))


def start_import(content: bytes, admin: User) -> HttpResponse:
    """Most bad files are refused here. Trying the model out takes encoders, and so a job."""
    task = transfers.inspect(content).card.task
    upload = default_storage.save(f"model-uploads/{uuid4()}", ContentFile(content))
    try:
        return start(ModelJob(kind=ModelJob.Kind.IMPORT, task=task, upload=upload), admin)
    except RegistryError:
        default_storage.delete(upload)
        raise
