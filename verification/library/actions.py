from django.utils.translation import gettext_lazy as _

LABELS = {
    "library.import_started": _("Import started"),
    "library.import_ended": _("Import ended"),
    "library.import_undone": _("Import undone"),
    "library.removed": _("Removed from the library"),
    "author.saved": _("Author saved"),
    "author.removed": _("Author removed"),
    "author.samples_confirmed": _("Samples confirmed"),
    "author.sample_withdrawn": _("Sample withdrawn"),
    "site.rated": _("Site rated"),
    "site.rating_withdrawn": _("Site rating withdrawn"),
    "site.list_removed": _("Source list removed"),
}
