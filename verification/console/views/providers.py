from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from verification.accounts.access import SignedInRequest
from verification.accounts.models import Desk
from verification.console.provider_setup import ProvidersForm, try_provider
from verification.console.views.access import admin_only


@sensitive_post_parameters()
@admin_only
def providers(request: SignedInRequest) -> HttpResponse:
    form = ProvidersForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        form.save(request.user)
        messages.success(request, _("Saved. Now test each provider."))
        return redirect("console:providers")
    status = 400 if form.errors else 200
    return render(request, "console/providers.html", {"form": form}, status=status)


@admin_only
@require_POST
def provider_test(request: SignedInRequest, name: str) -> HttpResponse:
    if name not in Desk.current().provider_names:
        raise Http404
    return render(request, "console/trial.html", {"name": name, "trial": try_provider(name)})
