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
    "ndcg": "nDCG@20",
    "ndcg_gain": _("Gain over the search engine’s order"),
    "called": _("Share given a verdict"),
    "right": _("Share of those right"),
    "false_supported": _("Share of false claims supported"),
    "span_f1": "F1",
    "untyped_f1": _("F1, whatever the kind of name"),
    "mrr_at_5": "MRR@5",
    "true_shown": _("True matches shown"),
    "false_matches": _("False matches"),
    "assessed": _("Share assessed"),
    "caught": _("Real cases caught"),
    "false_alarms": _("False alarms"),
    "c_at_1": "c@1",
    "pan_f1": "F1 (PAN)",
}
OF_ONE_LABEL = ("f1", "auc")  # a task's `positive` label against the rest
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
