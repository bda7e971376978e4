"""Start a batch of checks from a file, once its preview has been seen."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from verification.accounts.access import SignedInRequest
from verification.accounts.models import Desk
from verification.checks.access import RefusedError
from verification.checks.forms.batch import BatchForm, ColumnsForm
from verification.checks.intake.batches import BatchFile, read_batch
from verification.checks.intake.submissions import submit_batch
from verification.checks.run.chosen_providers import outside_labels


@require_http_methods(["GET", "HEAD", "POST"])
def batch(request: SignedInRequest) -> HttpResponse:
    desk = Desk.current()
    form = BatchForm(desk, *((request.POST, request.FILES) if request.method == "POST" else ()))
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        upload, providers = form.cleaned_data["file"], form.cleaned_data["providers"]
        try:
            columns = context["columns"] = ColumnsForm(upload, request.POST)
            read = read_batch(columns.table, columns.roles, desk, providers)
            context |= {"read": read, "outside": outside_labels(providers)}
            if "start" in request.POST and columns.was_shown and read.submissions:
                return _start(request, upload.name, read)
        except (ValidationError, RefusedError) as error:
            form.add_error(None, error if isinstance(error, ValidationError) else str(error))
    return render(request, f"checks/{'batch_preview' if request.htmx else 'batch'}.html", context)


def _start(request: SignedInRequest, name: str, read: BatchFile) -> HttpResponse:
    stored = submit_batch(name, read.submissions, request.user)
    if read.rejected:
        lines = ", ".join(str(line) for line, _reason in read.rejected)
        messages.warning(request, _("These lines were not checked: %(lines)s.") % {"lines": lines})
    return redirect(f"{reverse('checks:list')}?batch={stored.pk}")
