"""One model: its card and charts, its comparisons, and the way to promote or export it."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from verification.accounts.access import SignedInRequest
from verification.console import charts, training_data
from verification.console.forms import CompareForm, PromoteForm
from verification.console.models import ModelJob
from verification.console.views.access import admin_only
from verification.console.views.jobs import start
from verification.engine.tasks import get_task
from verification.registry import promotion, transfers
from verification.registry.active import active_versions
from verification.registry.comparisons import ComparisonResult, examples
from verification.registry.models import Comparison, ModelVersion
from verification.registry.versions import RegistryError


@admin_only
def version(request: SignedInRequest, pk: str) -> HttpResponse:
    return _page(request, _version(pk))


@admin_only
@require_POST
def promote(request: SignedInRequest, pk: str) -> HttpResponse:
    found, form = _version(pk), PromoteForm(request.POST)
    if form.is_valid():
        try:
            promotion.promote(found, request.user, form.cleaned_data["reason"])
        except RegistryError as error:
            form.add_error("reason", str(error))
        else:
            messages.success(request, _("New checks now use model %(id)s.") % {"id": found})
            return redirect("console:task", found.task)
    return _page(request, found, status=400, promote_form=form)


@admin_only
@require_POST
def compare(request: SignedInRequest, pk: str) -> HttpResponse:
    found = _version(pk)
    form = CompareForm(get_task(found.task), request.POST)
    if form.is_valid():
        job = ModelJob(
            kind=ModelJob.Kind.COMPARE, task=found.task, candidate=found, **form.cleaned_data
        )
        try:
            promotion.require_fit(found)
            return start(job, request.user)
        except RegistryError as error:
            form.add_error(None, str(error))
    return _page(request, found, status=400, compare_form=form)


@admin_only
@require_POST
def export(request: SignedInRequest, pk: str) -> HttpResponse:
    found = _version(pk)
    try:
        content = transfers.export(found, request.user)
    except RegistryError as error:
        messages.error(request, str(error))
        return redirect("console:version", pk)
    disposition = content_disposition_header(True, f"{found.task}-{found}.model")
    headers = {"Content-Disposition": disposition}
    return HttpResponse(content, "application/octet-stream", headers=headers)


@admin_only
def comparison(request: SignedInRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(Comparison.objects.select_related("candidate", "baseline"), pk=pk)
    result = ComparisonResult.model_validate(found.result)
    context = {
        "comparison": found,
        "result": result,
        "headline": result.figures.get(result.headline),
        **_promoting(found.candidate),
    }
    return render(request, "console/comparison.html", context)


@admin_only
def differences(request: SignedInRequest, pk: int) -> HttpResponse:
    """Apart from the comparison's page, since their text has to be gathered again."""
    found = get_object_or_404(Comparison, pk=pk)
    task = get_task(found.candidate.task)
    records = training_data.gather(task, found.sources).records
    shown = examples(task, ComparisonResult.model_validate(found.result), records)
    page = Paginator(shown, 20).get_page(request.GET.get("page"))
    return render(request, "console/differences.html", {"page": page})


def _version(pk: str) -> ModelVersion:
    return get_object_or_404(ModelVersion.objects.select_related("created_by"), pk=pk)


def _promoting(found: ModelVersion) -> dict[str, Any]:
    active = active_versions().get(found.task)
    objections = promotion.objections(found, active)
    form = PromoteForm()
    form.fields["reason"].required = bool(objections)
    return {
        "task": found.task,
        "version": found,
        "active": active,
        "fits": promotion.fits(found),
        "objections": objections,
        "promote_form": form,
    }


def _page(
    request: SignedInRequest, found: ModelVersion, status: int = 200, **forms: Any
) -> HttpResponse:
    task, report = get_task(found.task), found.card.report
    context = {
        **_promoting(found),
        "card": found.card,
        "recipe": task.recipes.get(found.card.recipe),
        "positive": task.positive,
        "measure": task.headline,
        "parent": ModelVersion.objects.filter(pk=found.card.parent).first(),
        "promoted": found.activations.select_related("created_by").first(),
        "comparisons": found.comparisons.all()[:10],
        "compare_form": CompareForm(task),
        **forms,
    }
    if report:
        whole = report.figures.get("all", {}).get(task.headline)
        context["confusion"] = report.confusion and charts.confusion(report.confusion)
        context["calibration"] = report.calibration and charts.calibration(report.calibration)
        if whole and report.ablation:
            context["ablation"] = charts.ablation(report.ablation, whole.value)
    return render(request, "console/version.html", context, status=status)
