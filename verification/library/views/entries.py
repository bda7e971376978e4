from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from verification.accounts.access import SignedInRequest, role_required
from verification.accounts.models import Role
from verification.audit.erasure import erase
from verification.engine.images.picture import COPY_TYPE
from verification.library import entries
from verification.library.forms import SearchForm
from verification.library.fulltext import with_all_words
from verification.library.models import Entry, Scan
from verification.library.views.pagination import page_of_entries

SIGNED_OFF = gettext_lazy(
    "The desk signed this check off, so it stays. To change its rating, open it and start a "
    "correction."
)


def index(request: SignedInRequest) -> HttpResponse:
    form = SearchForm(request.GET)
    found = Entry.objects.all() if form.is_valid() else Entry.objects.none()
    if kind := form.cleaned_data.get("kind"):
        found = found.filter(kind=kind)
    if words := form.cleaned_data.get("q"):
        found = with_all_words(found, words)
    context = {"form": form, "page": page_of_entries(request, found)}
    return render(request, "library/index.html", context)


def detail(request: SignedInRequest, pk: int) -> HttpResponse:
    entry = get_object_or_404(Entry.objects.select_related("author", "job"), pk=pk)
    return render(request, "library/entry.html", {"entry": entry, "signed_off_note": SIGNED_OFF})


def image(request: SignedInRequest, pk: int) -> HttpResponse:
    scan = get_object_or_404(Scan.objects.exclude(image_hash=""), entry=pk)
    return HttpResponse(bytes(scan.copy), COPY_TYPE, headers={"Cache-Control": "no-store"})


@role_required(Role.EDITOR)
@require_POST
def remove(request: SignedInRequest, pk: int) -> HttpResponse:
    entry = get_object_or_404(Entry, pk=pk)
    if entry.check_id:
        messages.error(request, SIGNED_OFF)
        return redirect(entry)
    # The trail outlives the entry, so it gets an address or an id and none of the text.
    entries.remove(Entry.objects.filter(pk=pk), request.user, entry.url or entry.source_id)
    if request.user.is_admin:  # who may be completing a legal erasure, which must leave no remains
        erase(actor=request.user, reason=_("Removed from the library."))
    messages.success(request, _("Removed from the library."))
    return redirect("library:index")
