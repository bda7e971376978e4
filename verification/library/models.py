from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from verification.jobs.models import JobQuerySet, LongJob
from verification.library.refusals import Refusal
from verification.page_statuses import PAGE_STATUSES

OPENING_LENGTH = 80
# The length is no parameter, or SQLite would not see that a query asks for the indexed value.
OPENING = models.Func(models.F("text"), template=f"SUBSTR(%(expressions)s, 1, {OPENING_LENGTH})")
_WITH_STATUS = (Refusal.UNREADABLE.value, Refusal.NO_DOWNLOAD.value)


class Import(LongJob):
    """One run of the importer: its files, how far it has come, and what it found."""

    class Purpose(models.TextChoices):
        ENTRIES = "entries", _("Documents and fact-checks")
        QUALITY = "quality", _("Quality list")
        POPULARITY = "popularity", _("Popularity list")

    class Step(models.TextChoices):
        DOWNLOADING = "downloading", _("Downloading")
        READING = "reading", _("Reading the files")
        INDEXING = "indexing", _("Preparing fact-checks for matching")

    name = models.CharField(max_length=200)
    purpose = models.CharField(max_length=12, choices=Purpose, default=Purpose.ENTRIES)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    started_at = models.DateTimeField(default=timezone.now)
    # An import by command has neither of these two, since its files are on that machine only.
    uploads = models.JSONField(
        default=list, help_text="Pairs of a file's name and its place in storage"
    )
    url = models.TextField(blank=True, help_text="Where to download its one file")
    if_unclear = models.CharField(
        max_length=10, blank=True, help_text="The kind of entry in a table that could be either"
    )
    undone_at = models.DateTimeField(null=True)
    has_repeats_on_record = models.BooleanField(
        default=True, help_text="Version 0.1.0 noted only the entries that an import added"
    )

    step = models.CharField(max_length=20, choices=Step, default=Step.READING)
    files_done = models.PositiveIntegerField(default=0)
    rows_done = models.PositiveIntegerField(default=0, help_text="In the present file")

    added = models.PositiveIntegerField(default=0)
    updated = models.PositiveIntegerField(default=0)
    known = models.PositiveIntegerField(default=0)
    rejected = models.PositiveIntegerField(default=0)

    objects = JobQuerySet["Import"].as_manager()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("library:import", args=[self.pk])

    @property
    def can_run_again(self) -> bool:
        return bool(self.uploads or self.url)

    @property
    def awaits_preview(self) -> bool:
        return self.status == self.Status.QUEUED and self.due_at is None

    @property
    def overwrote_for_good(self) -> int:
        """How many ratings it replaced without keeping the earlier ones."""
        return 0 if self.has_repeats_on_record else self.updated

    @property
    def counts(self) -> dict[str, int]:
        return {name: getattr(self, name) for name in ("added", "updated", "known", "rejected")}


class Fault(models.Model):
    """One line of an import's report."""

    job = models.ForeignKey(Import, models.CASCADE, related_name="faults")
    file = models.TextField(blank=True)
    line = models.PositiveIntegerField(default=0, help_text="0 for the file as a whole")
    message = models.TextField(help_text="In English, translated when it is shown")
    value = models.TextField(blank=True)
    kept = models.BooleanField(default=False, help_text="The row was imported all the same")

    def __str__(self) -> str:
        cause = PAGE_STATUSES.get(self.value) if self.message in _WITH_STATUS else None
        return gettext(self.message) % {"value": cause or self.value}


class Author(models.Model):
    name = models.CharField(_("name"), max_length=200)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("library:author", args=[self.pk])


class Byline(models.Model):
    """One way in which an author signs, their own name included."""

    author = models.ForeignKey(Author, models.CASCADE, related_name="bylines")
    written = models.CharField(max_length=200)
    key = models.CharField(max_length=200, unique=True)

    def __str__(self) -> str:
        return self.written


class Entry(models.Model):
    """Anything that the library holds. Only a document is ever evidence.

    Migration 0002 adds the full-text index of `terms`. On SQLite it rests on triggers, which a
    migration that rebuilds this table must create again.
    """

    class Kind(models.TextChoices):
        DOCUMENT = "document", _("Document")
        FACT_CHECK = "factcheck", _("Fact-check")
        SAMPLE = "sample", _("Author sample")

    kind = models.CharField(max_length=10, choices=Kind)
    key = models.CharField(max_length=32, unique=True, help_text="Equal for the same thing")
    job = models.ForeignKey(Import, models.SET_NULL, null=True, related_name="entries")
    check_id = models.UUIDField(null=True, db_index=True, help_text="If the desk signed it off")
    author = models.ForeignKey(Author, models.PROTECT, null=True, related_name="samples")
    awaits_fingerprint = models.BooleanField(default=False)
    language = models.CharField(max_length=8)
    published = models.DateField(null=True)
    date_as_written = models.CharField(max_length=80, blank=True, help_text="If it was unclear")
    byline_key = models.CharField(max_length=200, blank=True)
    byline = models.CharField(max_length=200, blank=True)
    source_id = models.TextField(blank=True, help_text="Its id in the file that it came from")
    url = models.TextField(blank=True)
    publisher = models.TextField(blank=True)
    rating = models.TextField(blank=True, help_text="As the publisher wrote it")
    claimant = models.TextField(blank=True)
    title = models.TextField(blank=True)
    summary = models.TextField(blank=True)
    text = models.TextField(help_text="A document's text, or the claim that was checked")
    terms = models.TextField(help_text="Normalised word stems, for the full-text index")

    class Meta:
        indexes = [
            models.Index(fields=["kind", "id"], name="library_entry_kind"),
            models.Index(fields=["kind", "byline_key", "byline"], name="library_entry_byline"),
            models.Index(OPENING, name="library_entry_opening"),
            models.Index(
                fields=["id"],
                condition=models.Q(awaits_fingerprint=True),
                name="library_entry_awaiting",
            ),
        ]

    def __str__(self) -> str:
        return self.title or self.text[:80]

    def get_absolute_url(self) -> str:
        return reverse("library:entry", args=[self.pk])


class Repeat(models.Model):
    """An import brought an entry that was already there. Undoing any import of it needs this."""

    job = models.ForeignKey(Import, models.CASCADE, related_name="repeats", db_index=False)
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="repeats")
    given = models.JSONField(help_text="The names of the fields that it had a value for")
    replaced = models.JSONField(
        encoder=DjangoJSONEncoder, help_text="The earlier values of those that it changed"
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["job", "entry"], name="library_repeat_once")]

    def __str__(self) -> str:
        return f"{self.entry_id} in import {self.job_id}"


class Fingerprint(models.Model):
    """A fact-check's words and meaning, packed for matching. Rows come and go but never change."""

    entry = models.OneToOneField(Entry, models.CASCADE, related_name="fingerprint")
    terms = models.BinaryField()
    vector = models.BinaryField()

    def __str__(self) -> str:
        return str(self.entry_id)


class Scan(models.Model):
    """An entry's text was read from pixels. A scanned PDF has only that to say, and no image."""

    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True)
    image_hash = models.CharField(max_length=64, blank=True, db_index=True, help_text="Perceptual")
    detail = models.TextField(blank=True, help_text="A small grey copy, to confirm a match by")
    copy = models.BinaryField(default=b"", help_text="A reduced JPEG, without metadata")

    def __str__(self) -> str:
        return str(self.entry_id)


class ListedSite(models.Model):
    """A source list's line on a site or section. A list counts once its import is done."""

    job = models.ForeignKey(Import, models.CASCADE, related_name="sites", db_index=False)
    site = models.CharField(max_length=253)
    value = models.FloatField(help_text="Quality from 0 to 1, or place among the most visited")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["job", "site"], name="library_site_once")]

    def __str__(self) -> str:
        return self.site


class SiteRating(models.Model):
    """An editor's word on a site, which overrules the lists."""

    site = models.CharField(max_length=253, unique=True)
    quality = models.FloatField(null=True)
    popularity = models.PositiveIntegerField(null=True)
    reason = models.CharField(max_length=300)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return self.site
