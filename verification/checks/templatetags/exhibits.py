"""`{% load exhibits %}`: an image beside its text, with its leads and where it was seen before."""

from typing import Any

from django import template

from verification.accounts.models import User
from verification.audit.models import TrailEntry
from verification.checks.access import in_charge, may_edit
from verification.checks.confidential import pages_for
from verification.checks.edit.images import has_correctable_text
from verification.checks.images.copies import scanned_pages_of
from verification.checks.images.leads import worded_leads, worded_place
from verification.checks.images.reverse_search import reverse_searches
from verification.checks.images.seen_before import seen_before
from verification.checks.intake.inputs import MAX_INPUT
from verification.checks.models import Check, StoredPage
from verification.engine.images.doubts import doubtful_figures
from verification.engine.retrieval.results import Article

register = template.Library()


@register.inclusion_tag("checks/exhibit.html", takes_context=True)
def exhibit(context: template.Context, page: StoredPage, article: Article | None) -> dict[str, Any]:
    """Also for a scanned PDF, which has pages and no traits."""
    user: User = context["user"]
    check, traits, text = page.in_check, page.traits, article.text if article else ""
    shown = {
        "csrf_token": context.get("csrf_token"),
        "check": check,
        "page": page,
        "traits": traits,
        "text": context.get("typed") or text,
        "is_doubtful": bool(doubtful_figures(text)),
        "editable": may_edit(user, check) and has_correctable_text(page),
        "is_too_long": len(text) > MAX_INPUT,
        "is_snapshot": "result" not in context,
        "limit": MAX_INPUT,
    }
    if not traits:
        return shown | {"numbers": list(scanned_pages_of(page))}
    return shown | {
        "leads": worded_leads(traits.leads),
        "place": worded_place(traits.leads) if in_charge(user, check) else "",
        "sightings": seen_before(page, user),
        "searches": reverse_searches(page),
    }


@register.inclusion_tag("checks/entry_images.html")
def entry_images(user: User, entry: TrailEntry) -> dict[str, Any]:
    """The images that an entry of the trail names, as far as the user may see them."""
    check = entry.check_id and Check.objects.visible_to(user).filter(pk=entry.check_id).first()
    images = pages_for(user, check).exclude(image_hash="") if check else StoredPage.objects.none()
    named = images.filter(raw_snapshot__in=entry.snapshots)
    return {"pages": {page.image_snapshot: page for page in named}.values()}
