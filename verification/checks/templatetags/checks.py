"""`{% load checks %}`: the words, marks and charts of a result page."""

import re

from django import template

from verification.checks import charts, labels, presenting, wording
from verification.checks.forms.fields import language_name
from verification.checks.models import StoredPage
from verification.engine.retrieval.urls import host_of, unwrap

register = template.Library()
_LETTERS = {"ur": re.compile("[ٹڈڑںےہ]"), "ar": re.compile("[ء-ي]"), "el": re.compile("[Ά-ώ]")}

for function in (
    charts.balance,
    charts.timeline,
    language_name,
    presenting.in_context,
    presenting.corrections_with_pages,
    presenting.leading_quotes,
    presenting.list_pages,
    presenting.percent,
    presenting.with_names,
    wording.explanation,
    wording.failure_message,
    wording.headline,
    wording.is_settled,
):
    register.filter(function.__name__, function)


@register.filter
def worded(code: str, table: str) -> str:
    """`{{ page.status|worded:"PAGE_STATUSES" }}`. A code from an older version stands as it is."""
    return str(getattr(labels, table).get(code, code))


@register.filter
def tone(code: str) -> str:
    return labels.TONES.get(code, "neutral")


@register.filter
def source(page: StoredPage) -> str:
    """The site, or else where the page came from."""
    host = host_of(unwrap(page.url)).removeprefix("www.")
    return host or (
        worded(page.added, "VALUES") if page.added else worded(page.provider, "PROVIDERS")
    )


@register.filter
def is_linkable(page: StoredPage) -> bool:
    return page.url.lower().startswith(("http://", "https://")) and page.provider != "example"


@register.filter
def lang(text: str) -> str:
    """For a `lang` attribute, which chooses the font: Urdu is set in Nastaliq."""
    return next((code for code, letters in _LETTERS.items() if letters.search(text[:500])), "")
