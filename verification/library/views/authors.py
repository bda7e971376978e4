from django import forms
from django.contrib import messages
from django.db.models import Count, Min
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from verification.accounts.access import SignedInRequest, role_required
from verification.accounts.models import Role
from verification.library import authors
from verification.library.forms import AuthorForm, SampleForm
from verification.library.models import Author, Byline, Entry
from verification.library.views.pagination import page_of, page_of_entries

_SUGGESTIONS = 40


@role_required(Role.EDITOR)
def index(request: SignedInRequest) -> HttpResponse:
    form = AuthorForm(request.POST or None)
    if form.is_valid():
        authors.save_author(form.instance, form.cleaned_data["other_bylines"], request.user)
        return redirect(form.instance)
    known = Author.objects.annotate(sample_count=Count("samples")).order_by("name", "pk")
    bylines = (
        Entry.objects.filter(kind=Entry.Kind.DOCUMENT, byline_key__gt="")
        .exclude(byline_key__in=Byline.objects.values("key"))
        .values("byline_key")
        .annotate(name=Min("byline"), documents=Count("pk"))
        .order_by("-documents", "byline_key")[:_SUGGESTIONS]
    )
    context = {"form": form, "page": page_of(request, known), "bylines": bylines}
    return render(request, "library/authors.html", context)


@role_required(Role.EDITOR)
def detail(request: SignedInRequest, pk: int) -> HttpResponse:
    form = AuthorForm(request.POST or None, instance=get_object_or_404(Author, pk=pk))
    if form.is_valid():
        authors.save_author(form.instance, form.cleaned_data["other_bylines"], request.user)
        messages.success(request, _("Saved."))
        return redirect(form.instance)
    return _show(request, pk, form=form)


@role_required(Role.EDITOR)
@require_POST
def paste_sample(request: SignedInRequest, pk: int) -> HttpResponse:
    author = get_object_or_404(Author, pk=pk)
    form = SampleForm(request.POST)
    if form.is_valid():
        if authors.add_sample(author, form.cleaned_data["text"], request.user):
            return redirect(author)
        form.add_error("text", _("This piece is already a sample."))
    return _show(request, pk, sample_form=form)


@role_required(Role.EDITOR)
@require_POST
def confirm(request: SignedInRequest, pk: int) -> HttpResponse:
    author = get_object_or_404(Author, pk=pk)
    if not authors.confirm(author, _chosen(request), request.user):
        messages.warning(request, _("Tick the pieces that you know this author wrote."))
    return redirect(author)


@role_required(Role.EDITOR)
@require_POST
def withdraw(request: SignedInRequest, pk: int) -> HttpResponse:
    author = get_object_or_404(Author, pk=pk)
    for entry in _chosen(request):
        authors.withdraw(author, entry, request.user)
    return redirect(author)


@role_required(Role.EDITOR)
@require_POST
def remove(request: SignedInRequest, pk: int) -> HttpResponse:
    authors.remove_author(get_object_or_404(Author, pk=pk), request.user)
    return redirect("library:authors")


def _chosen(request: SignedInRequest) -> list[int]:
    return [int(pk) for pk in request.POST.getlist("entry") if pk.isdecimal() and len(pk) < 18]


def _show(request: SignedInRequest, pk: int, **bound: forms.BaseForm) -> HttpResponse:
    author = Author.objects.get(pk=pk)
    samples, unconfirmed = author.samples.all(), authors.unconfirmed(author)
    lists = {"samples": samples.count(), "unconfirmed": unconfirmed.count()}
    shown = request.GET.get("show") or ("samples" if lists["samples"] else "unconfirmed")
    context = {
        "author": author,
        "form": AuthorForm(instance=author),
        "sample_form": SampleForm(),
        "counts": lists,
        "shows_samples": shown == "samples",
        "shows_unconfirmed": shown != "samples",
        "page": page_of_entries(request, samples if shown == "samples" else unconfirmed),
    }
    return render(request, "library/author.html", context | bound)
