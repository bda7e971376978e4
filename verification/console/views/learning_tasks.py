"""The list of tasks, and one task's models and history."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from verification.accounts.access import SignedInRequest
from verification.console.forms import ImportForm
from verification.console.models import ModelJob
from verification.console.views.access import admin_only, task_or_404
from verification.console.views.jobs import start_import
from verification.engine.tasks import TASK_NAMES, get_task
from verification.registry import promotion
from verification.registry.active import current_activations
from verification.registry.models import Activation, ModelVersion
from verification.registry.versions import RegistryError

PAGE_SIZE = 20


@admin_only
def models(request: SignedInRequest) -> HttpResponse:
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid():
        try:
            return start_import(form.cleaned_data["file"], request.user)
        except RegistryError as error:
            form.add_error("file", str(error))
    current = current_activations()
    cards = ModelVersion.objects.in_bulk([now.version_id for now in current.values()])
    rows = [
        {"task": name, "now": now, **(headline(cards[now.version_id]) if now else {})}
        for name, now in ((name, current.get(name)) for name in TASK_NAMES)
    ]
    context = {"rows": rows, "form": form, "jobs": ModelJob.objects.unfinished()}
    return render(request, "console/models.html", context, status=400 if form.errors else 200)


@admin_only
def task(request: SignedInRequest, name: str) -> HttpResponse:
    task_or_404(name)
    now = current_activations().get(name)
    stored = ModelVersion.objects.filter(task=name).select_related("created_by")
    page = Paginator(stored.order_by("-created_at"), PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "task": name,
        "now": now,
        **(headline(now.version) if now else {}),
        "page": page,
        "jobs": ModelJob.objects.unfinished().filter(task=name),
    }
    return render(request, "console/task.html", context)


@admin_only
def history(request: SignedInRequest, name: str) -> HttpResponse:
    task_or_404(name)
    current_activations()
    activations = Activation.objects.filter(task=name).select_related("created_by")
    page = Paginator(activations, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"task": name, "page": page}
    return render(request, "console/history.html", context)


@admin_only
@require_POST
def roll_back(request: SignedInRequest, name: str, activation: int) -> HttpResponse:
    task_or_404(name)
    try:
        now = promotion.roll_back(name, request.user, activation)
        messages.success(request, _("New checks now use model %(id)s.") % {"id": now.version})
    except RegistryError as error:
        messages.error(request, str(error))
    return redirect("console:task", name)


def headline(version: ModelVersion) -> dict[str, object]:
    """The measure by which the task's models are compared, and this model's figure."""
    measure, report = get_task(version.task).headline, version.card.report
    figure = report.figures.get("all", {}).get(measure) if report else None
    return {"measure": measure, "figure": figure, "adjusted": bool(version.card.parent)}
