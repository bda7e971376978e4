"""`{% load checks %}`: the words, marks and charts of a result page."""

import re

from django import template
from django.conf import settings
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from verification.accounts.languages import language_name
from verification.checks.display import (
    charts,
    desk_work,
    earlier,
    labels,
    page_lists,
    passage_text,
    verdict_text,
)
from verification.checks.models import StoredPage
from verification.checks.models.claim import was_reworded
from verification.engine.retrieval.providers import failures
from verification.engine.retrieval.urls import host_of, is_web_url, unwrap

register = template.Library()
_ARABIC_SCRIPT = re.compile("[ء-يٮ-ۓ]+")
_LATIN_OR_GREEK = re.compile("[A-Za-zΆ-ώ]+")
_URDU = re.compile("[ٹڈڑںےہ]")

for function in (
    charts.balance,
    charts.timeline,
    desk_work.added_documents,
    desk_work.awaits_recomputing,
    desk_work.carried_over,
    earlier.earlier_today,
    page_lists.corrections_with_pages,
    page_lists.leading_quotes,
    page_lists.list_pages,
    page_lists.percent,
    passage_text.in_context,
    passage_text.quoted,
    verdict_text.caveats,
    verdict_text.explanation,
    verdict_text.failure_message,
    verdict_text.headline,
    verdict_text.is_settled,
    verdict_text.reasons,
    was_reworded,
):
    register.filter(function.__name__, function)
# Django has a `language_name` of its own, which is always English and fails on a rare language.
register.filter("in_words", language_name)
register.simple_tag(verdict_text.working)


@register.filter
def worded(code: str, table: str) -> str:
    """`{{ page.status|worded:"PAGE_STATUSES" }}`. A code from an older version stands as it is."""
    return str(getattr(labels, table).get(code, code))


@register.filter
def search_fault(detail: str) -> str:
    return failures.in_words(detail, gettext) if detail else ""


@register.filter
def tone(code: str) -> str:
    return labels.TONES.get(code, "neutral")


@register.filter
def source(page: StoredPage) -> str:
    """The site, or else where the page came from."""
    if page.erased:
        return gettext("Erased")
    host = host_of(unwrap(page.url)).removeprefix("www.")
    return host or (
        worded(page.added, "VALUES") if page.added else worded(page.provider, "PROVIDERS")
    )


@register.filter
def is_linkable(page: StoredPage) -> bool:
    return is_web_url(page.url) and page.provider != "example" and not page.erased


@register.filter
def lang(text: str) -> str:
    """The language that most of a text's words point to, which chooses its font."""
    sample = text[:400]
    if len(_ARABIC_SCRIPT.findall(sample)) <= len(_LATIN_OR_GREEK.findall(sample)):
        return ""
    return "ur" if _URDU.search(sample) else "ar"


@register.filter
def direction(language: str) -> str:
    return "rtl" if language in settings.LANGUAGES_BIDI else "ltr"


@register.filter
def script(text: str) -> SafeString:
    """`dir` and `lang`. The browser's guess goes by the first word, which is often a Latin name."""
    if language := lang(text):
        return format_html('dir="rtl" lang="{}"', language)
    return SafeString('dir="auto" lang=""')
