"""A task's labelled data: uploads, and the desk's own corrections."""

import json
from collections.abc import Iterable
from itertools import islice

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from verification.accounts.access import SignedInRequest
from verification.console import training_data
from verification.console.forms import DataSetForm
from verification.console.views.access import admin_only, task_or_404
from verification.engine.learning.records import Record
from verification.engine.learning.training import AnyTask
from verification.engine.tasks import get_task
from verification.registry import data_sets
from verification.registry.excerpts import RecordExcerpt, excerpt
from verification.registry.models import DataSet
from verification.registry.samples import SAMPLES
from verification.registry.versions import RegistryError

PREVIEWED = 10
COUNTED = 200  # of the corrections, each of which has to be read from its check


@admin_only
def data(request: SignedInRequest, name: str) -> HttpResponse:
    task = task_or_404(name)
    form = DataSetForm(request.POST, request.FILES) if request.method == "POST" else DataSetForm()
    if form.is_valid():
        file, terms = form.cleaned_data["file"], form.cleaned_data["terms"]
        try:
            added = data_sets.add(task, file, file.name, terms, request.user)
            return redirect("console:data_set", added.pk)
        except RegistryError as error:
            form.add_error("file", str(error))
    uploads = DataSet.objects.filter(task=name).defer("problems")
    sample = SAMPLES[name]
    context = {
        "task": name,
        "form": form,
        "page": Paginator(uploads, 20).get_page(request.GET.get("page")),
        "collects": training_data.collects_corrections(name),
        "sample": json.dumps({"lang": "en", **sample}),
        "columns": list(sample) if all(isinstance(v, str) for v in sample.values()) else [],
        "labels": task.labels,
    }
    return render(request, "console/data.html", context, status=400 if form.errors else 200)


@admin_only
def data_set(request: SignedInRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(DataSet, pk=pk)
    context = {
        "task": found.task,
        "data_set": found,
        "source": found.pk,
        "records": found.records,
        "labels": sorted(found.labels.items()),
        "preview": _preview(get_task(found.task), data_sets.records_of(found)),
    }
    return render(request, "console/data_set.html", context)


@admin_only
def corrections(request: SignedInRequest, name: str) -> HttpResponse:
    task = task_or_404(name)
    records = training_data.corrections(task, COUNTED)
    context = {
        "task": name,
        "source": training_data.CORRECTIONS,
        "records": len(records),
        "may_be_more": len(records) == COUNTED,
        "labels": sorted(data_sets.count_labels(task, records).items()),
        "preview": _preview(task, records),
    }
    return render(request, "console/data_set.html", context)


@admin_only
@require_POST
def delete(request: SignedInRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(DataSet, pk=pk)
    data_sets.delete(found, request.user)
    messages.success(request, _("The data set is deleted."))
    return redirect("console:data", found.task)


def _preview(task: AnyTask, records: Iterable[Record]) -> list[tuple[RecordExcerpt, str | None]]:
    return [
        (excerpt(task, record, 0), next(iter(task.golds(record)), None))
        for record in islice(records, PREVIEWED)
    ]
