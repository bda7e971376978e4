"""The admin's screen for the rating scale."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from verification.accounts.access import SignedInRequest, role_required
from verification.accounts.models import Role
from verification.audit.trail import record
from verification.review.forms import ScaleForm
from verification.review.models import Scale


@role_required(Role.ADMIN)
def scale(request: SignedInRequest) -> HttpResponse:
    ratings = Scale.current().ratings.values()
    initial = {
        "ranked": "\n".join(str(rating) for rating in ratings if rating.value),
        "unranked": "\n".join(str(rating) for rating in ratings if not rating.value),
    }
    form = ScaleForm(request.POST if request.method == "POST" else None, initial=initial)
    if not form.is_valid():
        return render(request, "review/scale.html", {"form": form, "ratings": ratings})
    # A stock rating was shown translated. Left as it was, it stays the same rating.
    stored = {str(rating): rating.label for rating in ratings}
    labels = {
        name: [stored.get(shown, shown) for shown in lines]
        for name, lines in form.cleaned_data.items()
    }
    with transaction.atomic():
        Scale(**labels).save()
        record("scale.changed", actor=request.user, facts=labels)
    messages.success(request, _("Saved."))
    return redirect("review:scale")
