"""Who may see a check before sign-off besides its author and the editors."""

from django.conf import settings
from django.db import models


class Share(models.Model):
    """It counts until sign-off, when the whole newsroom may read the check anyway."""

    in_check = models.ForeignKey("checks.Check", models.CASCADE, related_name="shares")
    colleague = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        related_name="+",
        help_text="Empty for the whole newsroom.",
    )
    may_edit = models.BooleanField(default=False, help_text="A co-worker, who does not just read.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["in_check", "colleague"], name="one_share_each"),
            models.UniqueConstraint(
                fields=["in_check"], condition=models.Q(colleague=None), name="one_share_for_all"
            ),
            models.CheckConstraint(
                condition=~models.Q(colleague=None, may_edit=True), name="coworkers_are_named"
            ),
        ]

    def __str__(self) -> str:
        return f"share {self.pk}"


class Overlap(models.Model):
    """The matching model took a claim for the same as one that was shared when it was checked."""

    claim = models.ForeignKey("checks.CheckedClaim", models.CASCADE, related_name="+")
    shared = models.ForeignKey("checks.CheckedClaim", models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"{self.claim_id} and {self.shared_id}"
