from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext_lazy as _

from verification.accounts.access import SignedInRequest
from verification.accounts.models import Desk
from verification.audit.trail import record
from verification.console.disk_use import disk_use, files_size
from verification.console.views.access import admin_only


class RetentionForm(forms.ModelForm[Desk]):
    raw_copy_days = forms.IntegerField(
        label=_("Days for which unsigned checks keep raw copies"),
        help_text=_("Leave it empty to keep them for ever."),
        required=False,
        min_value=0,
        max_value=3650,
    )

    class Meta:
        model = Desk
        fields = ["keeps_every_raw_copy", "raw_copy_days"]


@admin_only
def storage(request: SignedInRequest) -> HttpResponse:
    if request.htmx:
        return HttpResponse(filesizeformat(files_size()))
    form = RetentionForm(
        request.POST if request.method == "POST" else None, instance=Desk.current()
    )
    if form.is_valid():
        with transaction.atomic():
            desk = form.save()
            facts = {"days": desk.raw_copy_days, "every_raw_copy": desk.keeps_every_raw_copy}
            record("retention.changed", actor=request.user, facts=facts)
        messages.success(request, _("Saved."))
        return redirect("console:storage")
    return render(request, "console/storage.html", {"form": form, "disk": disk_use()})
