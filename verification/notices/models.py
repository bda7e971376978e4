from typing import Self

from django.conf import settings
from django.db import models

from verification.accounts.models import User
from verification.audit.models import TrailEntry
from verification.checks.models import Check


class NoticeQuerySet(models.QuerySet["Notice"]):
    def for_user(self, user: User) -> Self:
        """Their own, of the checks that they may still see."""
        readable = Check.objects.readable_by(user).filter(pk=models.OuterRef("in_check"))
        return self.filter(models.Exists(readable), user=user)


class Notice(models.Model):
    """Points one person to one entry of the trail. It holds no words, so none can need erasing."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    entry = models.ForeignKey(TrailEntry, models.PROTECT, related_name="+", db_index=False)
    in_check = models.ForeignKey(Check, models.CASCADE, related_name="+")
    read = models.BooleanField(default=False)

    objects = NoticeQuerySet.as_manager()

    class Meta:
        ordering = ["-entry_id"]
        constraints = [models.UniqueConstraint(fields=["user", "entry"], name="one_notice_each")]
        indexes = [models.Index(fields=["user", "read"], name="notices_unread")]

    def __str__(self) -> str:
        return f"entry {self.entry_id} for user {self.user_id}"


class Delivery(models.Model):
    """How far along the trail notices have been made: one row."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    number = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return f"delivered to {self.number}"


class Deadline(models.Model):
    """When the claimant's reply is due."""

    in_check = models.OneToOneField(Check, models.CASCADE, primary_key=True, related_name="+")
    at = models.DateTimeField()
    passed = models.BooleanField(default=False, help_text="A worker has seen it pass.")

    class Meta:
        indexes = [models.Index(fields=["passed", "at"], name="notices_deadline_due")]

    def __str__(self) -> str:
        return self.at.isoformat()
