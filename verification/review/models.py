"""What people add to a check: its write-up and rating, comments, and decisions on flags."""

from dataclasses import replace
from typing import Self

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from verification.checks.models import Check, CheckedClaim, StoredFlag
from verification.engine.claims.claim import Claim, Focus
from verification.review.scale import LABEL_LENGTH, STOCK_RANKED, STOCK_UNRANKED, Rating


def statement_of(stored: CheckedClaim) -> Claim:
    """What was checked. Of "X said Y" that may be Y alone."""
    claim, verdict = stored.as_claim(), stored.answer.verdict
    if claim.focus == Focus.CONTENT and verdict and (said := verdict.attribution):
        return replace(claim, text=said.content, claimant=said.speaker)
    return claim


class Scale(models.Model):
    """The newsroom's ratings: one row."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    ranked = models.JSONField(help_text="Labels, from the most accurate to the least.")
    unranked = models.JSONField(help_text="Labels that stand outside that order.")

    def __str__(self) -> str:
        return ", ".join(self.ratings)

    @classmethod
    def current(cls) -> Self:
        return cls.objects.first() or cls(ranked=[*STOCK_RANKED], unranked=[*STOCK_UNRANKED])

    @property
    def ratings(self) -> dict[str, Rating]:
        best = len(self.ranked)
        ranked = [Rating(label, best - place, best) for place, label in enumerate(self.ranked)]
        return {rating.label: rating for rating in [*ranked, *map(Rating, self.unranked)]}


class Review(models.Model):
    """One version of a check on its way to sign-off. The row is made by the first change."""

    class Reply(models.TextChoices):
        NOT_ASKED = "not_asked", _("Not asked")
        NO_ANSWER = "no_answer", _("Asked, no answer")
        DECLINED = "declined", _("Declined to comment")
        REPLIED = "replied", _("Replied")

    in_check = models.OneToOneField(Check, models.CASCADE, primary_key=True, related_name="review")

    summary = models.TextField(blank=True)
    claim = models.ForeignKey(
        CheckedClaim,
        models.SET_NULL,
        null=True,
        related_name="+",
        help_text="The claim that the rating is about. Empty means the check's first.",
    )
    proposed = models.CharField(max_length=LABEL_LENGTH, blank=True)
    reply_status = models.CharField(max_length=12, choices=Reply, default=Reply.NOT_ASKED)
    reply = models.TextField(blank=True)

    assignee = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )
    sent_at = models.DateTimeField(null=True)
    sent_back = models.BooleanField(default=False, help_text="And not sent in again since.")

    # The rating is copied, so that a later change to the scale leaves it as it was signed.
    rating_label = models.CharField(max_length=LABEL_LENGTH, blank=True)
    rating_value = models.PositiveSmallIntegerField(null=True)
    rating_best = models.PositiveSmallIntegerField(null=True)
    verdict_held = models.BooleanField(
        null=True, help_text="The rating agrees with the verdict. Empty if either takes no side."
    )
    signed_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )
    signed_at = models.DateTimeField(null=True, db_index=True)

    lost_claim = False

    def __str__(self) -> str:
        return f"review of {self.pk}"

    @classmethod
    def of(cls, check: Check) -> Self:
        review = (
            cls.objects.select_related("signed_by", "claim").filter(pk=check.pk).first() or cls()
        )
        review.in_check = check
        if review.claim and not check.claims.filter(lineage=review.claim.lineage).exists():
            # The claim has been removed, and a rating of it says nothing about the others.
            review.claim, review.proposed, review.lost_claim = None, "", True
        return review

    @property
    def rating(self) -> Rating | None:
        if not self.rating_label:
            return None
        return Rating(self.rating_label, self.rating_value, self.rating_best)

    @property
    def proposed_rating(self) -> Rating | None:
        return Rating(self.proposed) if self.proposed else None

    def rated_claim(self) -> CheckedClaim | None:
        """An article has several claims, and a rating of one says nothing about the others."""
        claims = list(self.in_check.claims.all())
        chosen = [claim for claim in claims if self.claim and claim.lineage == self.claim.lineage]
        return next(iter(chosen or claims), None)

    @property
    def rated_part(self) -> str:
        """What a signed rating is about, if that is not the whole of the check's title."""
        if not self.claim:
            return ""
        text = self.claim.said or self.claim.text
        return "" if text[:300] == self.in_check.title else text

    def statement(self) -> Claim:
        """What the rating says is true or false."""
        check = self.in_check
        if not (stored := self.rated_claim()):
            return Claim(check.title, check.language, check.claimant, check.made_on)
        return statement_of(stored)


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

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.text


class DraftDecision(models.Model):
    """The rating and reason that one editor has saved, and not yet signed or sent back."""

    in_check = models.ForeignKey(Check, models.CASCADE, related_name="+")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    rating = models.CharField(max_length=LABEL_LENGTH, blank=True)
    reason = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["in_check", "by"], name="one_draft_each")]

    def __str__(self) -> str:
        return self.rating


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
