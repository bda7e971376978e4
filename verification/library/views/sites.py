from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from verification.accounts.access import SignedInRequest, role_required
from verification.accounts.models import Role
from verification.engine.evidence.desk_input import SourceRating
from verification.library import imports, site_ratings
from verification.library.forms import ListForm, SiteForm, SiteRatingForm
from verification.library.models import Import, SiteRating
from verification.library.views.pagination import page_of

PUBLISHED_AT = {
    "quality": "https://raw.githubusercontent.com/hauselin/domain-quality-ratings/main/data/domain_pc1.csv",
    "popularity": "https://tranco-list.eu/top-1m.csv.zip",
}


@role_required(Role.EDITOR)
def index(request: SignedInRequest) -> HttpResponse:
    look_up = SiteForm(request.GET if "site" in request.GET else None, auto_id="find_%s")
    site = look_up.cleaned_data["site"] if look_up.is_valid() else ""
    own = SiteRating.objects.filter(site=site).values("quality", "popularity", "reason").first()
    # A link may stand for one section or for its whole site, so there the editor has to choose.
    initial = {"site": site if own or "/" not in site else None, **(own or {})}
    form = SiteRatingForm(site, request.POST or None, initial=initial)
    if form.is_valid():
        given = form.cleaned_data
        rating = SourceRating(given["quality"], given["popularity"])
        site_ratings.overrule(given["site"], rating, given["reason"], request.user)
        messages.success(request, _("Saved. New checks will use this rating."))
        return redirect("library:sites")
    context = {
        "look_up": look_up,
        "site": site,
        "listed": site_ratings.listed(site),
        "form": form,
        "lists": site_ratings.current_lists(),
        "page": page_of(request, SiteRating.objects.select_related("by").order_by("site")),
    }
    return render(request, "library/sites.html", context)


@role_required(Role.EDITOR)
@require_POST
def withdraw(request: SignedInRequest) -> HttpResponse:
    if (form := SiteForm(request.POST)).is_valid():
        site_ratings.follow_lists(form.cleaned_data["site"], request.user)
    return redirect("library:sites")


@role_required(Role.ADMIN)
def source_list(request: SignedInRequest, purpose: str) -> HttpResponse:
    if "remove" in request.POST:
        site_ratings.remove_list(purpose, request.user)
        return redirect("library:sites")
    form = ListForm(initial={"url": PUBLISHED_AT[purpose]})
    if request.method == "POST" and (form := ListForm(request.POST, request.FILES)).is_valid():
        if file := form.cleaned_data["file"]:
            return redirect(imports.queue_files([file], purpose, request.user))
        return redirect(imports.queue_download(form.cleaned_data["url"], purpose, request.user))
    context = {
        "form": form,
        "purpose": Import.Purpose(purpose),
        "title": Import.Purpose(purpose).label,
        "current": site_ratings.current_lists().get(purpose),
    }
    return render(request, "library/source_list.html", context)
