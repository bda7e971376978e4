"""A flag in words: a lead to follow up, never an accusation and never a proof."""

from django.utils.translation import gettext_lazy as _

from verification.engine.flags.flag import Cue, Flag, FlagKind, FlagState, Reason

KINDS = {
    FlagKind.PROMOTION: _("Promotional tone"),
    FlagKind.FABRICATION: _("Fabricated-news style"),
    FlagKind.AUTHORSHIP: _("Authorship"),
}
STATES = {
    FlagState.RAISED: _("Worth a look"),
    FlagState.CLEAR: _("No sign found"),
    FlagState.NOT_ASSESSED: _("Not assessed"),
}
CUES = {
    Cue.SPONSORED_LABEL: _("Marked as sponsored"),
    Cue.PRESS_RELEASE: _("Marked as a press release"),
    Cue.SPONSORED_LINK: _("Paid link"),
    Cue.AFFILIATE_LINK: _("Affiliate link"),
}
_LEADS = {
    FlagKind.PROMOTION: _("This reads like promotion. Find out who wrote it, and who paid."),
    FlagKind.FABRICATION: _(
        "The wording resembles fabricated news. That says nothing of the facts, "
        "so trace its sources."
    ),
    FlagKind.AUTHORSHIP: _(
        "This differs from the author’s known writing. Editing or another subject can do that, "
        "so ask how it was written."
    ),
}
_PAID_PASSAGE = _(
    "What is quoted here reads like an advertisement, and the rest of the text does not. "
    "Find out whether someone paid for it."
)
_REASONS = {
    Reason.TOO_SHORT: _("The text is too short."),
    Reason.LANGUAGE_NOT_VALIDATED: _("No model is validated for this language."),
    Reason.NO_BYLINE: _("There is no byline, and no known writing to compare with."),
    Reason.AGENCY_BYLINE: _("The byline names an agency or a desk."),
    Reason.NO_KNOWN_WRITING: _(
        "There is no known writing by this author in this language. Add earlier pieces."
    ),
    Reason.TOO_LITTLE_KNOWN_WRITING: _("There is too little known writing. Add earlier pieces."),
    Reason.CANNOT_TELL: _("The comparison cannot tell. More of the author’s pieces may help."),
}
_NO_PROOF = _("This is not proof that all is well.")
_NEEDS_BYLINES = _(
    "No model is validated for this language. It is measured on the library’s authors once "
    "they have 50 confirmed samples, from at least five people, and must tell them apart."
)


def explanation(flag: Flag) -> str:
    if flag.reason is Reason.LANGUAGE_NOT_VALIDATED and flag.kind is FlagKind.AUTHORSHIP:
        return str(_NEEDS_BYLINES)
    if flag.reason:
        return str(_REASONS[flag.reason])
    if any(pointer.cue is Cue.PAID_PASSAGE for pointer in flag.pointers):
        return str(_PAID_PASSAGE)
    return str(_LEADS[flag.kind] if flag.state is FlagState.RAISED else _NO_PROOF)
