"""Set a flag's threshold, while seeing what it would do on texts that its model never saw."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from verification.accounts.access import SignedInRequest
from verification.console.forms import ThresholdForm
from verification.console.views.access import admin_only
from verification.engine.flags.flag import FlagKind
from verification.engine.flags.thresholds import DEFAULT_THRESHOLD, operating_points
from verification.registry import active, promotion, versions


@admin_only
def threshold(request: SignedInRequest, name: str) -> HttpResponse:
    if name not in list(FlagKind):
        raise Http404
    now = active.thresholds().get(name, DEFAULT_THRESHOLD)
    form = ThresholdForm(request.POST or request.GET or {"percent": f"{now * 100:g}"})
    if request.method == "POST" and ("reset" in request.POST or form.is_valid()):
        share = None if "reset" in request.POST else form.share
        promotion.set_threshold(name, share, request.user)
        messages.success(request, _("Saved. New checks use this threshold."))
        return redirect("console:threshold", name)
    context = {"task": name, "form": form, "now": now, "default": DEFAULT_THRESHOLD}
    if form.is_valid() and (model_id := active.active_versions().get(name)):
        model = versions.load(model_id)
        points = operating_points(model, form.share), operating_points(model, now)
        context |= {"tried": form.share, "points": list(zip(*points, strict=True))}
    template = "threshold_effect" if request.htmx else "threshold"
    return render(request, f"console/{template}.html", context, status=400 if form.errors else 200)
