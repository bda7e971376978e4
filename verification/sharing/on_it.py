"""Who is on a claim that has not been submitted yet."""

from verification.accounts.models import Desk, User
from verification.checks.intake.inputs import MAX_INPUT, kind_of
from verification.checks.models import Check, CheckedClaim
from verification.checks.same_claims import on_same_url, on_same_words
from verification.engine.retrieval.messages import link_in
from verification.engine.text.language import detect_language
from verification.text_field import storable


def on_same_input(user: User, typed: str) -> list[CheckedClaim]:
    """Nobody for an article, whose claims are not known yet."""
    text = storable(typed)[:MAX_INPUT].strip()
    kind = text and kind_of(text)
    if kind == Check.Kind.URL:
        return on_same_url(user, link_in(text) or text)
    if kind == Check.Kind.CLAIM:
        return on_same_words(user, text, detect_language(text, Desk.current().languages))
    return []
