"""The text to flag, from the screen or the API."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from verification.accounts.languages import language_choices
from verification.engine.flags.authorship.prose import MOST_KNOWN
from verification.engine.retrieval.urls import as_url
from verification.text_field import TextField

MAX_TEXT = 200_000  # characters, of the text and of all the known texts together
SEPARATOR = "\n\n---\n\n"
_RULE = re.compile(r"^[^\S\n]*[-–—_]{3,}[^\S\n]*$", re.MULTILINE)


class _Prose(TextField):
    default_error_messages = {
        "required": _("Paste the text to assess."),
        "max_length": _(
            "That is %(show_value)s characters long, and the limit is %(limit_value)s. Shorten it."
        ),
    }


def _languages() -> list[tuple[str, Any]]:
    return [("", _("Detect it")), *language_choices()]


class TextForm(forms.Form):
    text = _Prose(label=_("Text"), max_length=MAX_TEXT, rows=10)
    byline = _Prose(
        label=_("Byline"),
        help_text=_("If the library has this author, their confirmed samples are used."),
        max_length=200,
        required=False,
    )
    known = _Prose(
        label=_("Other texts by the same author"),
        help_text=_("Up to ten, with a line of three dashes (---) between them."),
        max_length=MAX_TEXT,
        required=False,
        rows=8,
    )
    language = forms.ChoiceField(label=_("Language"), choices=_languages, required=False)

    def clean_text(self) -> str:
        return _not_an_address(self.cleaned_data["text"])

    def clean_known(self) -> list[str]:
        texts = [text.strip() for text in _RULE.split(self.cleaned_data["known"]) if text.strip()]
        if len(texts) > MOST_KNOWN:
            raise forms.ValidationError(
                _("These are %(count)s texts, and the limit is %(limit)s."),
                params={"count": len(texts), "limit": MOST_KNOWN},
            )
        if any(map(_is_addresses, texts)):
            raise forms.ValidationError(
                _(
                    "These are URLs, and nothing is fetched here. Paste the texts themselves, or "
                    "start a check of the article and give the URLs under its flags."
                )
            )
        return texts


def joined(known: list[str]) -> str:
    """Texts as the form takes them. A rule within one does not divide it."""
    return SEPARATOR.join(_RULE.sub("", text) for text in known)


def _is_addresses(text: str) -> bool:
    """Whether URLs make up most of it, as in a list with bullets or a few words of labelling."""
    words = text.split()
    addresses = [word for word in words if "." in word and as_url(word.strip("<>(),;"))]
    return 2 * sum(map(len, addresses)) > sum(map(len, words))


def _not_an_address(text: str) -> str:
    if _is_addresses(text):
        raise forms.ValidationError(_("Paste the text itself. To flag a URL, start a check."))
    return text
