from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.db.models.functions import Left
from django.http import HttpRequest

from verification.library.models import Entry

PER_PAGE = 25


def page_of(request: HttpRequest, rows: QuerySet[Any, Any]) -> Page[Any]:
    return Paginator(rows, PER_PAGE).get_page(request.GET.get("page"))


def page_of_entries(request: HttpRequest, entries: QuerySet[Entry]) -> Page[Any]:
    """The newest first. Paging over ids alone keeps the last page as quick as the first."""
    page = page_of(request, entries.order_by("-pk").values_list("pk", flat=True))
    shown = Entry.objects.filter(pk__in=list(page)).order_by("-pk")
    page.object_list = list(shown.defer("text", "terms").annotate(opening=Left("text", 300)))
    return page
