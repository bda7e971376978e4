"""What passes between an author and the editors: comments, and decisions in the making."""

from typing import Self

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from verification.checks.models import Check, StoredFlag


class Comment(models.Model):
    """Between the author and the editors: never shown to colleagues, never exported."""

    class Kind(models.TextChoices):
        COMMENT = "comment", _("Comment")
        SENT_BACK = "sent_back", _("Sent back")
        REASON = "reason", _("Reason for the rating")

    in_check = models.ForeignKey(Check, models.CASCADE, related_name="comments")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    kind = models.CharField(max_length=12, choices=Kind, default=Kind.COMMENT)
    text = models.TextField()
    revision = models.PositiveIntegerField(
        null=True, help_text="The check's, if this comment alone raised it."
    )

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.text


class DraftDecision(models.Model):
    """The ratings and reason that one editor has saved, and not yet signed or sent back."""

    in_check = models.ForeignKey(Check, models.CASCADE, related_name="+")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    ratings = models.JSONField(default=dict, help_text="A label for each claim's lineage.")
    reason = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["in_check", "by"], name="one_draft_each")]

    def __str__(self) -> str:
        return ", ".join(self.ratings.values())


class FlagDecisionQuerySet(models.QuerySet["FlagDecision"]):
    def current(self) -> Self:
        """Those on the latest version of real checks."""
        return self.filter(flag__in_check__is_example=False, flag__in_check__next_version=None)


class FlagDecision(models.Model):
    """An editor's answer to a raised flag."""

    class Outcome(models.TextChoices):
        CONFIRMED = "confirmed", _("Confirmed")
        DISMISSED = "dismissed", _("Dismissed")

    flag = models.OneToOneField(
        StoredFlag, models.CASCADE, primary_key=True, related_name="decision"
    )
    outcome = models.CharField(max_length=12, choices=Outcome)
    reason = models.TextField(blank=True)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    at = models.DateTimeField(default=timezone.now, db_index=True)
    language = models.CharField(max_length=8, help_text="Of the flagged text, to count by.")

    objects = FlagDecisionQuerySet.as_manager()

    def __str__(self) -> str:
        return self.outcome
