"""The newsroom's scale, and the rating of each claim."""

from dataclasses import replace
from functools import cached_property
from typing import Self

from django.db import models

from verification.checks.confidential import title_from
from verification.checks.models import Check, CheckedClaim
from verification.engine.claims.claim import Claim, Focus
from verification.engine.evidence.findings import VerdictLabel
from verification.review.scale import LABEL_LENGTH, STOCK_RANKED, STOCK_UNRANKED, Rating


def statement_of(stored: CheckedClaim, speaker: str = "") -> Claim:
    """What was checked, as it may be published. Of "X said Y" that may be Y alone."""
    claim = stored.as_claim()
    if speaker or (claim.claimant_is_private and not stored.in_check.released):
        claim = replace(claim, claimant=speaker)
    verdict = stored.answer.verdict if claim.focus == Focus.CONTENT else None
    if verdict and (said := verdict.attribution):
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

    def ends(self) -> dict[str, str]:
        """The label that says the same as a verdict, for the two that take a side."""
        return {VerdictLabel.SUPPORTED: self.ranked[0], VerdictLabel.REFUTED: self.ranked[-1]}


class ClaimRatingQuerySet(models.QuerySet["ClaimRating"]):
    def proposals(self) -> Self:
        """Those on claims that their checks still have."""
        claims = CheckedClaim.objects.filter(
            in_check=models.OuterRef("in_check"), lineage=models.OuterRef("lineage")
        )
        return self.exclude(proposed="").filter(models.Exists(claims) | models.Q(claim=None))


class ClaimRating(models.Model):
    """What was proposed and signed for one claim. It follows the claim through every rewording.

    A check in which no claim was found is rated as a whole, with its own id as the lineage.
    """

    in_check = models.ForeignKey(Check, models.CASCADE, related_name="ratings", db_index=False)
    lineage = models.UUIDField()
    claim = models.ForeignKey(
        CheckedClaim,
        models.SET_NULL,
        null=True,
        related_name="+",
        help_text="Its wording when this was last saved. `Review.claims` gives the current one.",
    )
    proposed = models.CharField(max_length=LABEL_LENGTH, blank=True)
    # The rating is copied, so that a later change to the scale leaves it as it was signed.
    label = models.CharField(max_length=LABEL_LENGTH, blank=True)
    value = models.PositiveSmallIntegerField(null=True)
    best = models.PositiveSmallIntegerField(null=True)
    verdict_held = models.BooleanField(
        null=True, help_text="The rating agrees with the verdict. Empty if either takes no side."
    )

    objects = ClaimRatingQuerySet.as_manager()

    # `Review.claims` works these out.
    is_reworded = False  # since its rating was proposed
    speaker_name = ""  # the one that the write-up gives readers

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["in_check", "lineage"], name="one_rating_a_claim")
        ]

    def __str__(self) -> str:
        return self.label or self.proposed

    @property
    def rating(self) -> Rating | None:
        return Rating(self.label, self.value, self.best) if self.label else None

    @property
    def proposed_rating(self) -> Rating | None:
        return Rating(self.proposed) if self.proposed else None

    @property
    def verdict(self) -> str:
        return self.claim.verdict if self.claim else ""

    @property
    def speaker(self) -> str:
        """Who made the claim, as the text or the check has it. That may be confidential."""
        return (self.claim.speaker or self.in_check.claimant) if self.claim else ""

    @cached_property
    def statement(self) -> Claim:
        """What the rating says is true or false."""
        if self.claim:
            return statement_of(self.claim, self.speaker_name)
        check = self.in_check
        is_private = check.is_pasted and not check.released
        title = title_from([]) if is_private else check.title
        return Claim(title, check.language, check.public_claimant, check.made_on)

    @property
    def rated_part(self) -> str:
        """What the rating is about, if the check is listed under other words."""
        check, text = self.in_check, (self.claim.said or self.claim.text) if self.claim else ""
        return "" if text[:300] == (check.review.headline or check.title) else text

    def sign(self, rating: Rating) -> None:
        self.label, self.value, self.best = rating.label, rating.value, rating.best
        if rating.leaning and self.verdict in (VerdictLabel.SUPPORTED, VerdictLabel.REFUTED):
            self.verdict_held = rating.leaning == self.verdict
        self.save()
