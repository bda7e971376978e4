"""What was typed into the box: a claim, a URL or an article."""

from itertools import pairwise

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from verification.checks.models import Check
from verification.engine.claims.post_markup import is_post
from verification.engine.drafts.pasted import has_times
from verification.engine.retrieval.messages import link_in
from verification.engine.retrieval.urls import as_url
from verification.engine.text.language import detect_language
from verification.engine.text.sentences import split_sentences
from verification.text_field import storable

MAX_INPUT = 200_000  # characters: a long read has about 60,000
MAX_URL = 4_000
MAX_CLAIM = 1_000
MAX_CLAIMS = 50
_LONGEST_PLAIN_CLAIM = 500


def one_line(text: str) -> str:
    return " ".join(storable(text).split())


def clean_input(text: str) -> str:
    """The input as it will be stored. Raises ValidationError with the cause and the remedy."""
    text = storable(text)
    if not any(map(str.isalnum, text)):
        raise ValidationError(_("There is nothing to check. Type a claim, or paste a URL or text."))
    limit = MAX_URL if as_url(text) else MAX_INPUT
    if len(text) > limit:
        raise ValidationError(
            _("That is %(length)s characters long, and the limit is %(limit)s. Shorten it.")
            % {"length": len(text), "limit": limit}
        )
    return text


def kind_of(text: str) -> Check.Kind:
    """In doubt it is an article, which costs a click, whereas a draft taken for a claim leaks."""
    if link_in(text):
        return Check.Kind.URL
    if has_times(text):
        return Check.Kind.ARTICLE
    if len(text) <= MAX_CLAIM and is_post(text, detect_language(text)):
        return Check.Kind.CLAIM
    if len(text) > _LONGEST_PLAIN_CLAIM:
        return Check.Kind.ARTICLE
    sentences = len(split_sentences(one_line(text), "en"))
    is_claim = sentences == 1 and _is_wrapped(text) if "\n" in text else sentences <= 3
    return Check.Kind.CLAIM if is_claim else Check.Kind.ARTICLE


def _is_wrapped(text: str) -> bool:
    """A claim copied from a PDF runs on at each line's end, and a headline does not."""
    return all(
        after and (before.endswith((",", "،")) or after.split()[0].islower())
        for before, after in pairwise(map(str.strip, text.splitlines()))
    )
