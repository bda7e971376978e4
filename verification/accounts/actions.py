from django.utils.translation import gettext_lazy as _

LABELS = {
    "desk.changed": _("Desk settings changed"),
    "password.changed": _("Password changed"),
    "password.link_made": _("Password link made"),
    "token.issued": _("API token issued"),
    "token.revoked": _("API token revoked"),
    "user.added": _("User added"),
    "user.changed": _("User changed"),
    "user.signed_in": _("Signed in"),
}
