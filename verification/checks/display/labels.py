"""The engine's codes in words, and the tone in which each is shown."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from verification import page_statuses

VERDICTS = {
    "supported": _("Supported"),
    "refuted": _("Refuted"),
    "conflicting": _("Conflicting"),
    "insufficient": _("Not enough evidence"),
    "not_checkable": _("Not checkable"),
}
PAGE_LABELS = {
    "very_useful": _("Very useful"),
    "useful": _("Useful"),
    "not_useful": _("Not useful"),
    "not_relevant": _("Not relevant"),
}
PASSAGE_LABELS = {label: PAGE_LABELS[label] for label in ("useful", "not_useful")}
STANCES = {
    "supports": pgettext_lazy("stance", "For"),
    "refutes": pgettext_lazy("stance", "Against"),
    "neutral": pgettext_lazy("stance", "Neutral"),
}
PAGE_STATUSES = page_statuses.PAGE_STATUSES
SEARCH_STATUSES = {
    "ok": _("Worked"),
    "empty": _("Found nothing"),
    "degraded": _("Partly failed"),
    "rate_limited": _("Rate limited"),
    "misconfigured": _("Not set up"),
    "failed": _("Failed"),
}
PAGE_NOTES = {
    "social": _("A social post: it shows where the claim spread"),
    "repeats_claimant": _("Only repeats the claimant"),
    "own_article": _("The article itself, or a copy"),
    "image": _("An image: it settles nothing unless a person quotes it and gives the stance"),
    "excluded": _("Excluded"),
    "unreliable": _("The site is rated unreliable"),
    "later": _("Published after the claim"),
    "much_older": _("Much older: possibly another event"),
}
PASSAGE_NOTES = {
    "reported": _("Passes on a rumour"),
    "claimant": _("The claimant’s own words"),
    "alleged": _("One side’s word"),
    "unproven": _("Says that this is unknown or unproven"),
    "both_sides": _("The page says both things"),
    "question": _("Only asks"),
    "other_subject": _("About somebody or somewhere else"),
    "other_event": _("Probably about another event"),
    "unattributed": _("Does not plainly give these words to that speaker"),
    "table": _("A table: read its headings yourself"),
    "other_figure": _("Gives another figure"),
}
PROVIDERS = {
    "library": _("Library"),
    "wikipedia": _("Wikipedia"),
    "web": _("Web search"),
    "searxng": "SearXNG",
    "google_factcheck": "Google Fact Check",
    "example": _("Invented example"),
    "journalist": _("Added by the desk"),
    "links": _("The text’s own links"),
}
OUTCOMES = {
    **VERDICTS,
    "withheld": _("Verdict withheld"),
    "incomplete": _("The search was incomplete"),
}
CORRECTIONS = {
    "page_label": _("Page label"),
    "passage_label": _("Passage label"),
    "stance": _("Stance"),
    "date": _("Date"),
    "byline": _("Byline"),
    "excluded": _("Exclude this page"),
    "confidential": _("Confidential"),
    "exclude_later": _("Exclude later evidence"),
    "added": _("Added evidence"),
    "deleted": _("Deleted evidence"),
    "query": _("Another query"),
    "lapsed": _("No longer counts"),
}
VALUES = {
    **PAGE_LABELS,
    **STANCES,
    "yes": _("Yes"),
    "": "—",
    "url": _("URL"),
    "file": _("File"),
    "note": _("Note"),
}
TONES = {
    **dict.fromkeys(["supported", "supports", "ok"], "good"),
    **dict.fromkeys(["refuted", "refutes", "failed", "misconfigured"], "bad"),
    **dict.fromkeys(["conflicting", "degraded", "rate_limited", "incomplete"], "warn"),
    **dict.fromkeys(["very_useful", "useful"], "info"),
}
