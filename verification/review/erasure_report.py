"""What an erasure removed and what it left, read back from its entry in the trail."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from verification.audit.models import TrailEntry
from verification.audit.remains import worker_rewrites
from verification.review.copies import HOLDERS, Copy
from verification.review.exports.formats import FORMATS


@dataclass(frozen=True)
class ErasureReport:
    entry: TrailEntry

    @property
    def pages(self) -> list[Copy]:
        return _copies([key for key in self.entry.facts["erased"] if key.startswith("page:")])

    @property
    def library_entries(self) -> int:
        return sum(key.startswith("library:") for key in self.entry.facts["erased"])

    @property
    def pasted_texts(self) -> int:
        return sum(key.startswith("pasted:") for key in self.entry.facts["erased"])

    @property
    def quotations(self) -> int:
        """How many summaries, replies, comments and reasons lost some words."""
        return int(self.entry.facts["quotations"])

    @property
    def left(self) -> list[Copy]:
        """The near copies that were not chosen, and are still there."""
        kept = _copies(self.entry.facts["left"])
        return [copy for copy in kept if not getattr(copy.holder, "erased", False)]

    @property
    def exports(self) -> list[TrailEntry]:
        """Those that were downloaded before, and may hold the text."""
        earlier = TrailEntry.objects.filter(action="check.exported", number__lt=self.entry.number)
        return list(earlier.filter(check_id__in=self.entry.facts["checks"]).select_related("actor"))

    @property
    def named_exports(self) -> list[tuple[TrailEntry, str]]:
        labels = {name: str(format.label) for name, format in FORMATS.items()}
        return [(export, labels.get(export.facts.get("format", ""), "")) for export in self.exports]

    @property
    def remains(self) -> list[str]:
        files = (
            _("Traces in the database’s files, until a worker rewrites them when the desk is idle.")
            if worker_rewrites()
            else _(
                "Traces in the database’s files, until the operator runs “factcheck audit "
                "compact”, and in any archive of its log."
            )
        )
        return [
            _("Labels, verdicts and ratings."),
            _("Paraphrases, and claims and queries that people typed."),
            _("The names of files in the library’s list of imports."),
            _(
                "Keyed hashes, and keyed sums of an image, by which the desk knows the erased "
                "material again."
            ),
            _("Backups that were started before now, and uploaded training data."),
            files,
        ]


def _copies(keys: list[str]) -> list[Copy]:
    named = [key.partition(":") for key in keys]
    return [
        Copy(holder)
        for kind, model in HOLDERS.items()
        for holder in model._base_manager.filter(
            pk__in=[pk for k, _colon, pk in named if k == kind]
        )
    ]
