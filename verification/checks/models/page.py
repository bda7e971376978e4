"""A page that a check met, and the flags on it."""

from typing import Self

from django.db import models

from verification.checks.models.check import Check
from verification.checks.models.claim import CheckedClaim
from verification.checks.store.packed_json import unpack
from verification.engine.flags.flag import Flag, FlagState
from verification.engine.images.picture import Traits
from verification.engine.retrieval.results import PageStatus
from verification.engine.retrieval.urls import page_key

PENDING = "pending"  # a page status of our own: added by a person, and not read yet
SNAPSHOTS = ("text_snapshot", "raw_snapshot", "image_snapshot")  # the columns that name one


class PageQuerySet(models.QuerySet["StoredPage"]):
    def current(self) -> Self:
        """The article and the evidence, without that of claims since reworded or removed."""
        return self.filter(models.Q(claim=None, earlier_than=None) | models.Q(claim__retired=False))

    def articles(self) -> Self:
        return self.filter(claim=None, earlier_than=None)


class StoredPage(models.Model):
    """Evidence for a claim or, when it has no claim, the submitted article."""

    class Added(models.TextChoices):
        URL = "url"
        FILE = "file"
        NOTE = "note"

    in_check = models.ForeignKey(Check, models.CASCADE, related_name="pages")
    claim = models.ForeignKey(CheckedClaim, models.CASCADE, null=True, related_name="pages")
    search_rank = models.PositiveSmallIntegerField(default=0)
    url = models.TextField(blank=True)
    title = models.TextField(blank=True)
    snippet = models.TextField(blank=True)
    provider = models.CharField(max_length=32, blank=True)
    status = models.CharField(max_length=20, default=PageStatus.READ.value)
    author = models.TextField(blank=True, help_text="As read from the page, or as corrected.")
    published = models.DateField(null=True, help_text="As read from the page, or as corrected.")

    text_snapshot = models.CharField(
        max_length=64, blank=True, db_index=True, help_text="The extracted article, as JSON."
    )
    raw_snapshot = models.CharField(
        max_length=64, blank=True, db_index=True, help_text="The document as it was served."
    )
    served_from = models.TextField(blank=True, help_text="After redirects, if that is not `url`.")
    content_type = models.CharField(max_length=200, blank=True)
    fetched_at = models.DateTimeField(null=True)
    erased = models.BooleanField(default=False)

    added = models.CharField(max_length=4, choices=Added, blank=True, help_text="By a person.")
    confidential = models.BooleanField(default=False, help_text="Appears in no export.")
    earlier_than = models.ForeignKey(
        "self",
        models.CASCADE,
        null=True,
        related_name="earlier_pieces",
        help_text="Set on a piece given only as known writing, for that page's authorship flag.",
    )
    flagged = models.BooleanField(default=False, help_text="Its flags are up to date.")
    packed_outline = models.BinaryField(
        default=b"", help_text="The article's statements, as offsets and without their words."
    )
    sketch = models.BinaryField(null=True, help_text="Hashes of the text, to find its copies by.")
    from_pixels = models.BooleanField(default=False, help_text="Its text may have been misread.")
    image_snapshot = models.CharField(
        max_length=64,
        blank=True,
        db_index=True,
        help_text="Of an image, the copy without metadata. The raw one is never served.",
    )
    image_hash = models.CharField(max_length=64, blank=True, db_index=True, help_text="Perceptual.")
    packed_traits = models.BinaryField(default=b"", help_text="An image's size, leads and detail.")

    objects = PageQuerySet.as_manager()

    class Meta:
        ordering = ["search_rank"]
        constraints = [
            models.UniqueConstraint(fields=["claim", "search_rank"], name="one_page_a_rank")
        ]

    def __str__(self) -> str:
        return self.title or self.url

    @property
    def is_read(self) -> bool:
        return self.status == PageStatus.READ and not self.erased

    @property
    def shown_status(self) -> str:
        return "erased" if self.erased else self.status

    @property
    def traits(self) -> Traits | None:
        """Set for an image that is not erased."""
        return unpack(Traits, self.packed_traits) if self.packed_traits else None

    @property
    def is_exhibit(self) -> bool:
        """An image or a scan that can be shown. A scan's `image_snapshot` holds all its pages."""
        return bool(self.image_snapshot) and not self.erased

    def blank_out(self) -> None:
        self.image_hash, self.packed_traits = "", b""
        self.title = self.snippet = self.author = self.url = self.served_from = ""
        self.sketch, self.packed_outline, self.erased = None, b"", True


class StoredFlag(models.Model):
    """One flag on one page. If its state changes on a new run, it is replaced by a new row."""

    in_check = models.ForeignKey(Check, models.CASCADE, related_name="flags")
    page = models.ForeignKey(StoredPage, models.CASCADE, related_name="flags")
    kind = models.CharField(max_length=16)
    state = models.CharField(max_length=16)
    dismissed = models.BooleanField(default=False, help_text="By an editor.")
    packed_flag = models.BinaryField()

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["page", "kind"], name="one_flag_a_kind")]

    def __str__(self) -> str:
        return f"{self.kind}: {self.state}"

    @property
    def flag(self) -> Flag:
        return unpack(Flag, self.packed_flag)

    @property
    def is_in_force(self) -> bool:
        return self.state == FlagState.RAISED and not self.dismissed

    @property
    def on_article(self) -> bool:
        return self.page.claim_id is None


class SpareSnapshot(models.Model):
    """A snapshot that may be left over. It is removed unless some page names it."""

    digest = models.CharField(max_length=64, primary_key=True)

    def __str__(self) -> str:
        return self.digest


def same_page(row: StoredPage, other: StoredPage) -> bool:
    if row.url or other.url:
        return page_key(row.url) == page_key(other.url)
    return (row.raw_snapshot or row.text_snapshot) == (other.raw_snapshot or other.text_snapshot)
