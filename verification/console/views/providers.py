from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from verification.accounts.access import SignedInRequest
from verification.console.provider_setup import NEEDS, ProvidersForm, try_provider
from verification.console.views.access import admin_only


@sensitive_post_parameters()
@admin_only
def providers(request: SignedInRequest) -> HttpResponse:
    form = ProvidersForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        form.save(request.user)
        messages.success(request, _("Saved. New checks will use these providers."))
        return redirect("console:providers")
    status = 400 if form.errors else 200
    return render(request, "console/providers.html", {"form": form}, status=status)


@sensitive_post_parameters()
@admin_only
@require_POST
def provider_test(request: SignedInRequest, name: str) -> HttpResponse:
    """With the address and key that are on screen. The welcome page sends none."""
    form = ProvidersForm(request.POST if {"searxng_url", "google_key"} & {*request.POST} else None)
    if name not in form.testable:
        raise Http404
    context: dict[str, object] = {"name": name}
    if errors := form.errors.get(NEEDS.get(name, "")):
        context["error"] = errors[0]
    else:
        context["trial"] = try_provider(name, form.typed_settings() if form.is_bound else None)
        context["is_unsaved"] = form.is_bound and NEEDS.get(name) in form.changed_data
    return render(request, "console/trial.html", context)
