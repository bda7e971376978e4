"""Tasks, measures and outcomes in an admin's words."""

from django.utils.translation import gettext_lazy as _

TASKS = {
    "pages": _("Page usefulness"),
    "passages": _("Passage usefulness"),
    "stance": _("Stance"),
    "verdict": _("Verdict"),
    "entities": _("Names"),
    "checkworthy": _("Claims worth checking"),
    "matching": _("Checked before?"),
    "promotion": _("Promotional tone"),
    "fabrication": _("Fabricated-news style"),
    "authorship": _("Authorship"),
}
MEASURES = {
    "macro_f1": _("Macro-F1"),
    "f1": "F1",
    "auc": "AUC",
    "accuracy": _("Share right"),
}
STEPS = {
    "": _("Starting"),
    "reading": _("Reading the records"),
    "cross-validating": _("Testing on held-out records"),
    "fitting": _("Fitting the model"),
    "ablating": _("Leaving out each feature group"),
    "scoring": _("Comparing with the active model"),
}
OUTCOMES = {
    "better": _("Better"),
    "no_worse": _("No clear difference"),
    "worse": _("Scored lower"),
    "unmeasured": _("Not measured"),
}
TONES = {
    "better": "good",
    "worse": "bad",
    "unmeasured": "warn",
    "queued": "info",
    "running": "info",
    "done": "good",
}
