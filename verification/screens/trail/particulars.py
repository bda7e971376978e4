"""Word entries for one reader: who did what to which page, flag, claim or person."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Any

from django.utils.formats import date_format
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import Truncator
from django.utils.timezone import localtime
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from verification.accounts.models import Role, User
from verification.audit.models import TrailEntry
from verification.checks.access import in_charge
from verification.checks.display import labels
from verification.checks.models import Check, CheckedClaim, Correction, StoredFlag, StoredPage
from verification.checks.run.failures import Failure
from verification.console.admin_text import TASKS
from verification.engine.retrieval.urls import host_of
from verification.flags.flag_text import KINDS
from verification.review.exports.formats import FORMATS
from verification.review.scale import Rating
from verification.screens.trail.access import ACTION_LABELS, may_read_payload, withheld_from
from verification.screens.trail.action_text import CHANGED_CLAIMS, PLAIN, SENTENCES

UNKNOWN = "…"  # what is erased, confidential or was never recorded
_LONGEST = 70
_FIELDS = {
    "headline": gettext_lazy("the headline"),
    "summary": gettext_lazy("the summary"),
    "claim_id": gettext_lazy("the claim to be rated"),
    "proposed": gettext_lazy("the proposed rating"),
    "reply_status": gettext_lazy("the request for comment"),
    "reply": gettext_lazy("the claimant’s reply"),
    "claimant": gettext_lazy("who said it"),
    "made_on": gettext_lazy("when it was said"),
}
# Each gap that holds a code: the fact that it comes from, and the words for it.
_CODES: dict[str, tuple[str, Mapping[Any, Any]]] = {
    "failure": ("error", dict(Failure.choices)),
    "fields": ("fields", _FIELDS),
    "format": ("format", {name: format.label for name, format in FORMATS.items()}),
    "providers": ("providers", labels.PROVIDERS),
    "role": ("role", dict(Role.choices)),
    "status": ("status", dict(Check.Status.choices)),
    "task": ("task", TASKS),
    "verdict": ("verdict", labels.VERDICTS),
}


@dataclass(frozen=True)
class TimelineRow:
    entry: TrailEntry
    sentence: SafeString
    remark: str  # what the person said of their own step


def lines_for(user: User, entries: Sequence[TrailEntry]) -> list[TimelineRow]:
    subjects, withheld = _Subjects(user, entries), cache(withheld_from)
    lines = []
    for entry in entries:
        readable = entry.content["payload"] and may_read_payload(user, entry)
        readable = readable and not withheld(user, entry.check_id).hides_payload(entry)
        details = (readable and entry.details) or {}
        gaps = _Gaps(entry, details, subjects)
        sentence = mark_safe(escape(_sentence(entry, details)) % gaps)
        remark = entry.actor_id and (details.get("reason") or details.get("note"))
        lines.append(TimelineRow(entry, sentence, str(remark or "")))
    return lines


def _sentence(entry: TrailEntry, details: Mapping[str, Any]) -> str:
    facts = entry.facts
    variants = [facts.get("kind"), *(name for name, value in facts.items() if value)]
    if "value" in details:
        variants.insert(0, f"{facts.get('kind')}:{'on' if details['value'] else 'off'}")
    keys = [*(f"{entry.action}:{variant}" for variant in variants), entry.action]
    sentence = next((SENTENCES[key] for key in keys if key in SENTENCES), PLAIN)
    return " ".join(map(str, [sentence, *(CHANGED_CLAIMS[name] for name in _changed(entry))]))


def _changed(entry: TrailEntry) -> dict[str, list[int]]:
    """The ids of the claims that an edit added, reworded or removed."""
    names = CHANGED_CLAIMS if entry.action == "claims.edited" else ()
    return {name: entry.facts[name] for name in names if entry.facts.get(name)}


class _Subjects:
    """The claims and pages that some entries name, as far as one user may know them."""

    def __init__(self, user: User, entries: Sequence[TrailEntry]) -> None:
        facts = [entry.facts for entry in entries if entry.check_id]
        # A flag's entry from an earlier release names no page.
        flags = StoredFlag.objects.filter(pk__in=[f["flag"] for f in facts if "flag" in f])
        self.flagged = {
            pk: (claim, rank)
            for pk, claim, rank in flags.values_list("pk", "page__claim", "page__search_rank")
        }
        places = [self._place(each) for each in facts]
        changed = {pk for entry in entries for ids in _changed(entry).values() for pk in ids}
        claims = CheckedClaim.with_retired.filter(pk__in={c for c, _rank in places if c} | changed)
        columns = "text", "retired", "in_check__author", "in_check__first_author", "in_check__state"
        self.user, self.claims = user, claims.select_related("in_check").only(*columns).in_bulk()
        pages = StoredPage.objects.filter(
            claim__in=self.claims, search_rank__in={rank for _claim, rank in places if rank}
        )
        self.pages = {(page.claim_id, page.search_rank): page for page in pages}
        additions = Correction.objects.filter(claim__in=self.claims, kind=Correction.Kind.ADDED)
        self.added_at = {(c.claim_id, c.search_rank): c.at for c in additions}

    def claim(self, claim_id: int | None) -> str:
        claim = self.claims.get(claim_id)
        if claim and (not claim.retired or in_charge(self.user, claim.in_check)):
            return _quoted(claim.text)
        return _("an earlier wording") if claim else _("a claim")

    def page(self, entry: TrailEntry) -> str:
        place = claim_id, _rank = self._place(entry.facts)
        if claim_id is None:
            return _("the article") if entry.facts.get("on_article", True) else _("a page")
        # A page that was added after the entry has only taken a deleted one's rank.
        if not (page := self.pages.get(place)) or self.added_at.get(place, entry.at) > entry.at:
            return _("a page that has been deleted")
        if page.erased:
            return _("a page that has been erased")
        claim = self.claims[claim_id]
        if (page.confidential or claim.retired) and not in_charge(self.user, claim.in_check):
            return _("a confidential page") if page.confidential else _("a page")
        site = host_of(page.url).removeprefix("www.")
        if page.title and site:
            return f"{_quoted(page.title)} ({site})"
        return _quoted(page.title or page.url or UNKNOWN)

    def _place(self, facts: Mapping[str, Any]) -> tuple[Any, Any]:
        recorded = facts.get("claim"), facts.get("page")
        return recorded if "page" in facts else self.flagged.get(facts.get("flag", 0), recorded)


@dataclass(frozen=True)
class _Gaps:
    """The words for each gap of a sentence: escaped, and isolated so that scripts do not mix."""

    entry: TrailEntry
    details: Mapping[str, Any]
    subjects: _Subjects

    def __getitem__(self, name: str) -> str:
        return format_html("<bdi>{}</bdi>", self._words(name))

    def _words(self, name: str) -> object:
        facts = self.entry.facts
        match name:
            case "who":
                return self.entry.content["actor_name"] or _("The operator")
            case "label":
                return ACTION_LABELS.get(self.entry.action, self.entry.action)
            case "claim":
                return self.subjects.claim(facts.get(name))
            case _ if ids := _changed(self.entry).get(name):
                return _(", ").join(map(self.subjects.claim, ids))
            case "page":
                return self.subjects.page(self.entry)
            case "flag":
                return KINDS.get(facts.get("kind") or facts.get("flag", ""), UNKNOWN)
            case "rating":
                return Rating(facts.get("rating") or facts.get("proposed") or UNKNOWN)
            case "asked":
                asked = dict.fromkeys(search[0] for search in facts.get("searches", ()))
                return _(", ").join(str(labels.PROVIDERS.get(p, p)) for p in asked) or UNKNOWN
            case "due" if facts.get(name):
                return date_format(localtime(datetime.fromisoformat(facts[name])), "j M Y, H:i")
            case "read" | "unread":
                return len(facts.get(name, ()))
            case "value" if facts.get("kind") not in ("byline", "query"):
                value = self.details.get(name, UNKNOWN)
                return labels.VALUES.get(value, value)
        if name in _CODES:
            fact, words = _CODES[name]
            codes = facts.get(fact, UNKNOWN)
            codes = codes if isinstance(codes, list) else [codes]
            return _(", ").join(str(words.get(code, code)) for code in codes)
        return Truncator(str(facts.get(name, self.details.get(name, UNKNOWN)))).chars(_LONGEST)


def _quoted(text: str) -> str:
    return _("“%(text)s”") % {"text": Truncator(text.removesuffix(".")).chars(_LONGEST)}
