"""What an image says of itself, in words. Anyone can write such data, so each is only a lead."""

from django.utils.translation import gettext as _

from verification.engine.images.picture import Credentials, Leads, Seal


def worded_leads(leads: Leads) -> list[str]:
    """Without the place, which is confidential."""
    sentences = [
        (leads.taken, _("The file says that it was taken at %(value)s.")),
        (leads.camera, _("The file names its camera as “%(value)s”.")),
        (leads.software, _("The file says that it was saved with “%(value)s”.")),
    ]
    worded = [sentence % {"value": _isolated(value)} for value, sentence in sentences if value]
    if leads.says_generated:
        worded.append(_("The file says that AI generated some or all of it."))
    return worded + (_credentials(leads.credentials) if leads.credentials else [])


def worded_place(leads: Leads) -> str:
    if not leads.place:
        return ""
    north, east = (_isolated(f"{degrees:.5f}") for degrees in leads.place)
    sentence = _("The file says that it was taken at latitude %(north)s, longitude %(east)s.")
    return sentence % {"north": north, "east": east}


def _credentials(found: Credentials) -> list[str]:
    if found.seal == Seal.ELSEWHERE:
        return [_("It points to Content Credentials on another site, which the desk did not ask.")]
    if found.seal == Seal.BROKEN:
        return [_("It has Content Credentials that are damaged, or do not match the file.")]
    sentences = [
        (found.signer, _("They give the signer as “%(value)s”, which the desk has not verified.")),
        (found.made_with, _("They were written by “%(value)s”.")),
        (", ".join(found.actions), _("They list these steps: %(value)s.")),
    ]
    return [
        _("It has Content Credentials, and has not changed since they were signed."),
        *(sentence % {"value": _isolated(value)} for value, sentence in sentences if value),
    ]


def _isolated(value: str) -> str:
    """So that a date or a name keeps its order in an Arabic sentence."""
    return f"\u2068{value}\u2069"
