"""Every model the desk has had, which are in use, and the data that makes new ones."""

from functools import cached_property

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from verification.engine.learning.model import Card

SHORT_ID = 12


class Made(models.Model):
    created_at = models.DateTimeField(default=timezone.now)
    created_by = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        related_name="+",
        help_text="Empty for the command line, and for what the product does by itself.",
    )

    class Meta:
        abstract = True


class ModelVersion(Made):
    """A model file. None is ever deleted, because old checks name theirs."""

    class Source(models.TextChoices):
        SHIPPED = "shipped", _("Shipped")
        TRAINED = "trained", _("Trained here")
        IMPORTED = "imported", _("Imported")

    id = models.CharField(primary_key=True, max_length=64, help_text="The file's SHA-256.")
    task = models.CharField(max_length=20, db_index=True)
    source = models.CharField(max_length=8, choices=Source)
    feature_version = models.PositiveIntegerField()
    size = models.PositiveIntegerField()
    card_json = models.TextField(help_text="Without the task's settings, which can be large.")

    def __str__(self) -> str:
        return self.id[:SHORT_ID]

    @cached_property
    def card(self) -> Card:
        return Card.model_validate_json(self.card_json)


class Activation(Made):
    """A model was put to use for its task."""

    class Kind(models.TextChoices):
        SHIPPED = "shipped", _("Installed with the release")
        PROMOTED = "promoted", _("Promoted")
        ROLLED_BACK = "rolled_back", _("Rolled back")

    task = models.CharField(max_length=20)
    version = models.ForeignKey(ModelVersion, models.PROTECT, related_name="activations")
    kind = models.CharField(max_length=12, choices=Kind)
    reason = models.TextField(blank=True)
    is_current = models.BooleanField(default=True)
    returns_to = models.ForeignKey(
        "self", models.PROTECT, null=True, related_name="+", help_text="Where a roll back leads."
    )

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.UniqueConstraint(
                fields=["task"], condition=models.Q(is_current=True), name="one_active_model"
            )
        ]

    def __str__(self) -> str:
        return f"{self.task}: {self.version_id[:SHORT_ID]}"


class Threshold(models.Model):
    """An admin's choice for one flag. Being a share and not a score, it suits any model."""

    kind = models.CharField(primary_key=True, max_length=20)
    false_alarms = models.FloatField(help_text="The share of ordinary news that may be raised.")

    def __str__(self) -> str:
        return self.kind


class DataSet(Made):
    """Labelled records that an admin uploaded. The good rows are kept in storage."""

    task = models.CharField(max_length=20)
    name = models.CharField(max_length=100)
    terms = models.TextField(blank=True)
    digest = models.CharField(max_length=64, help_text="SHA-256 of the rows that were kept.")
    records = models.PositiveIntegerField()
    labels = models.JSONField(help_text="How many of each.")
    rejected = models.PositiveIntegerField()
    problems = models.JSONField(help_text="Line and message of the first rejected rows.")

    class Meta:
        ordering = ["-id"]
        constraints = [models.UniqueConstraint(fields=["task", "digest"], name="one_upload")]

    def __str__(self) -> str:
        return self.name


class Comparison(Made):
    """A candidate beside the model that was active, on records that neither was trained on."""

    candidate = models.ForeignKey(ModelVersion, models.PROTECT, related_name="comparisons")
    baseline = models.ForeignKey(ModelVersion, models.PROTECT, related_name="+")
    sources = models.JSONField(help_text="Data set ids, and `corrections`. Empty for files.")
    result = models.JSONField(
        help_text="A `ComparisonResult`. It holds no text, which may be erased."
    )

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"{self.candidate_id[:SHORT_ID]} against {self.baseline_id[:SHORT_ID]}"
