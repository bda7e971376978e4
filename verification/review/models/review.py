"""A check's write-up, with the passages that it cites and the places where its claims appeared."""

from functools import cached_property
from typing import Self

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from verification.checks.models import Check, CheckedClaim, StoredPage
from verification.review.markup import as_markdown
from verification.review.models.ratings import ClaimRating


class Review(models.Model):
    """One version of a check on its way to sign-off. The row is made by the first change."""

    class Reply(models.TextChoices):
        NOT_ASKED = "not_asked", _("Not asked")
        NO_ANSWER = "no_answer", _("Asked, no answer")
        DECLINED = "declined", _("Declined to comment")
        REPLIED = "replied", _("Replied")

    class Format(models.TextChoices):
        PLAIN = "plain"
        MARKDOWN = "markdown"

    in_check = models.OneToOneField(Check, models.CASCADE, primary_key=True, related_name="review")

    headline = models.TextField(blank=True)
    summary = models.TextField(blank=True)
    summary_format = models.CharField(max_length=8, choices=Format, default=Format.PLAIN)
    claim = models.ForeignKey(
        CheckedClaim,
        models.SET_NULL,
        null=True,
        related_name="+",
        help_text="The main claim, if one was chosen or signed.",
    )
    reply_status = models.CharField(max_length=12, choices=Reply, default=Reply.NOT_ASKED)
    reply = models.TextField(blank=True)
    speakers = models.JSONField(
        default=dict, help_text="For each speaker of a pasted text, the name that readers get."
    )

    assignee = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )
    sent_at = models.DateTimeField(null=True)
    sent_back = models.BooleanField(default=False, help_text="And not sent in again since.")

    signed_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )
    signed_at = models.DateTimeField(null=True, db_index=True)

    def __str__(self) -> str:
        return f"review of {self.pk}"

    @classmethod
    def of(cls, check: Check) -> Self:
        review = (
            cls.objects.select_related("signed_by", "claim").filter(pk=check.pk).first() or cls()
        )
        review.in_check = check
        return review

    @property
    def markdown(self) -> str:
        is_plain = self.summary_format == self.Format.PLAIN
        return as_markdown(self.summary) if is_plain else self.summary

    @cached_property
    def claims(self) -> list[ClaimRating]:
        """One for each claim, in order, whether or not anyone has rated it."""
        check = self.in_check
        saved = {rated.lineage: rated for rated in check.ratings.select_related("claim")}
        current = {claim.lineage: claim for claim in check.claims.all()}
        found = []
        for lineage in current or [check.pk]:
            found.append(rated := saved.get(lineage) or ClaimRating(lineage=lineage))
            before, now = rated.claim, current.get(lineage)
            if rated.proposed and before and now:
                rated.is_reworded = (before.text, before.focus) != (now.text, now.focus)
            rated.in_check, rated.claim = check, now
            rated.speaker_name = self.speakers.get(rated.speaker, "")
        return found

    @property
    def private_speakers(self) -> list[str]:
        """Those of a pasted text. Readers are told of one only as the write-up names them."""
        speakers = (each.speaker for each in self.claims if each.speaker)
        return list(dict.fromkeys(speakers)) if self.in_check.is_pasted else []

    def name_speaker(self, speaker: str, name: str) -> None:
        self.speakers[speaker] = name
        for each in self.claims:
            if each.speaker == speaker:
                each.speaker_name = name
                vars(each).pop("statement", None)

    @property
    def rated(self) -> list[ClaimRating]:
        """The claims with a rating, which until sign-off is a proposed one."""
        return [each for each in self.claims if (each.label if self.signed_at else each.proposed)]

    @property
    def main(self) -> ClaimRating:
        """The claim that is meant where the API or an export has room for only one rating."""
        chosen = [each for each in self.claims if self.claim and each.lineage == self.claim.lineage]
        return (chosen or self.rated or self.claims)[0]

    @cached_property
    def appearances(self) -> list["Appearance"]:
        """Those that people gave for claims which the check still has."""
        places = self.in_check.appearances.all()
        return [place for place in places if any(map(place.is_of, self.claims))]

    @property
    def lost_proposals(self) -> models.QuerySet[ClaimRating]:
        """Those for claims that have been removed. They say nothing about the others."""
        proposals = self.in_check.ratings.exclude(proposed="").select_related("claim")
        return proposals.exclude(lineage__in=[each.lineage for each in self.claims])


class Citation(models.Model):
    """Passages of a page, which the summary cites wherever it holds this row's marker.

    The words stay in the page's snapshot, and go when that does. The row outlasts its page, so
    that a marker never comes to mean another source.
    """

    in_check = models.ForeignKey(Check, models.CASCADE, related_name="citations", db_index=False)
    key = models.CharField(max_length=2)
    lineage = models.UUIDField(help_text="Of the claim that it is evidence for.")
    page = models.ForeignKey(StoredPage, models.SET_NULL, null=True, related_name="citations")
    spans = models.JSONField(help_text="Each passage's start and end. None cites the whole page.")

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["in_check", "key"], name="one_key_each")]

    def __str__(self) -> str:
        return self.marker

    @property
    def marker(self) -> str:
        return f"[@{self.key}]"


class Appearance(models.Model):
    """A place where a claim was made."""

    in_check = models.ForeignKey(Check, models.CASCADE, related_name="appearances")
    lineage = models.UUIDField(null=True, help_text="Of the claim. Empty means every claim.")
    url = models.TextField(blank=True)
    archive_url = models.TextField(blank=True)
    speaker = models.TextField(blank=True)
    date = models.DateField(null=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.url or self.speaker

    def is_of(self, rated: ClaimRating) -> bool:
        return self.lineage in (None, rated.lineage)
