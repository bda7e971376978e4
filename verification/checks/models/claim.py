"""One claim of a check, its answers, and what people corrected."""

import uuid
from typing import Any

from django.conf import settings
from django.db import models
from django.utils import timezone

from verification.checks.models.check import Check
from verification.checks.store.packed_json import pack, unpack
from verification.checks.store.stage_results import Retrieval, StoredAnswer
from verification.engine.claims.claim import Claim, Focus
from verification.engine.evidence.findings import VerdictLabel
from verification.engine.languages import LANGUAGES


class CurrentClaims(models.Manager["CheckedClaim"]):
    def get_queryset(self) -> models.QuerySet["CheckedClaim"]:
        return super().get_queryset().filter(retired=False)


def having_outcome(outcome: str) -> models.Q:
    """Selects claims by `CheckedClaim.outcome`."""
    undecided, known = models.Q(verdict=VerdictLabel.INSUFFICIENT), models.Q(language__in=LANGUAGES)
    reasons = {
        "withheld": undecided & ~known,
        "incomplete": undecided & known & models.Q(search_incomplete=True),
        "insufficient": undecided & known & models.Q(search_incomplete=False),
    }
    return reasons.get(outcome, models.Q(verdict=outcome))


class CheckedClaim(models.Model):
    """Rewording a claim retires its row, so that changing back finds everything as it was left."""

    class Stage(models.IntegerChoices):
        WAITING = 0
        SEARCHED = 1
        READ = 2
        RANKED = 3
        DECIDED = 4

    # Django reserves the name `check` on models.
    in_check = models.ForeignKey(Check, models.CASCADE, related_name="claims")
    position = models.PositiveSmallIntegerField()
    text = models.TextField()
    language = models.CharField(max_length=8)
    focus = models.CharField(max_length=8, default=Focus.QUOTE.value)
    second_wording = models.TextField(blank=True)
    start = models.PositiveIntegerField(null=True, help_text="Its place in the article's text.")
    end = models.PositiveIntegerField(null=True)
    speaker = models.CharField(max_length=200, blank=True, help_text="As a transcript names them.")
    providers = models.JSONField(default=list, help_text="Those that are asked about it.")
    retired = models.BooleanField(default=False)
    lineage = models.UUIDField(
        default=uuid.uuid4, help_text="Shared by a claim's wordings, searches and versions."
    )
    outdated = models.BooleanField(
        default=False, help_text="Answered for another speaker or date, so it never comes back."
    )

    stage = models.PositiveSmallIntegerField(choices=Stage, default=Stage.WAITING)
    search_incomplete = models.BooleanField(default=False)
    verdict = models.CharField(max_length=16, blank=True, help_text="The current label.")
    weighed_to = models.PositiveBigIntegerField(
        default=0, help_text="The id of the last correction that the current answer reflects."
    )
    packed_retrieval = models.BinaryField(default=b"")
    packed_first_answer = models.BinaryField(default=b"", help_text="The models' own. Final.")
    packed_answer = models.BinaryField(default=b"", help_text="Empty until it is recomputed.")
    packed_matches = models.BinaryField(default=b"", help_text="Earlier fact-checks like it.")

    objects = CurrentClaims()
    with_retired = models.Manager()  # noqa: DJ012 (ruff takes it for a field)

    class Meta:
        ordering = ["position", "id"]

    def __str__(self) -> str:
        return self.text

    def as_claim(self) -> Claim:
        check = self.in_check
        return Claim(
            self.text,
            self.language,
            self.speaker or check.claimant,
            check.made_on,
            self.second_wording,
            Focus(self.focus),
            claimant_is_private=check.is_pasted,
        )

    @property
    def span(self) -> tuple[int, int] | None:
        return None if self.start is None or self.end is None else (self.start, self.end)

    @property
    def retrieval(self) -> Retrieval:
        return unpack(Retrieval, self.packed_retrieval) if self.packed_retrieval else Retrieval()

    @retrieval.setter
    def retrieval(self, retrieval: Retrieval) -> None:
        self.packed_retrieval = pack(Retrieval, retrieval)

    @property
    def earlier(self) -> dict[str, Any]:
        """Earlier fact-checks, as the library described them at the time."""
        return unpack(dict[str, Any], self.packed_matches) if self.packed_matches else {}

    @property
    def outcome(self) -> str:
        """The verdict or, where "not enough evidence" would be untrue, why there is none."""
        if self.verdict == VerdictLabel.INSUFFICIENT and self.language not in LANGUAGES:
            return "withheld"
        if self.verdict == VerdictLabel.INSUFFICIENT and self.search_incomplete:
            return "incomplete"
        return self.verdict

    @property
    def said(self) -> str:
        """Of "X said Y", the Y, if that alone was checked."""
        verdict = self.answer.verdict if self.focus == Focus.CONTENT else None
        return verdict.attribution.content if verdict and verdict.attribution else ""

    @property
    def first_answer(self) -> StoredAnswer:
        return (
            unpack(StoredAnswer, self.packed_first_answer)
            if self.packed_first_answer
            else StoredAnswer()
        )

    @property
    def answer(self) -> StoredAnswer:
        return unpack(StoredAnswer, self.packed_answer) if self.packed_answer else self.first_answer


class Correction(models.Model):
    """One thing that a person changed about a claim's evidence. The last one for a target holds."""

    class Kind(models.TextChoices):
        PAGE_LABEL = "page_label"
        PASSAGE_LABEL = "passage_label"
        STANCE = "stance"
        DATE = "date"
        BYLINE = "byline"
        EXCLUDED = "excluded"
        CONFIDENTIAL = "confidential"
        EXCLUDE_LATER = "exclude_later"
        ADDED = "added"  # a URL, file or note; its page is the target
        DELETED = "deleted"  # one of those, of which nothing is left
        QUERY = "query"
        LAPSED = "lapsed"  # could not be carried over to a new wording or reading; it only says so

    claim = models.ForeignKey(CheckedClaim, models.CASCADE, related_name="corrections")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    kind = models.CharField(max_length=16, choices=Kind)
    search_rank = models.PositiveSmallIntegerField(null=True, help_text="The page, if any.")
    start = models.PositiveIntegerField(null=True, help_text="The passage, if any.")
    end = models.PositiveIntegerField(null=True)
    was = models.TextField(blank=True)
    value = models.TextField(blank=True)
    reworded = models.BooleanField(default=False, help_text="Made for an earlier wording.")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.kind}: {self.value}"


def was_reworded(check: Check) -> bool:
    """Whether a person withdrew a wording, in this version or an earlier one."""
    wordings = CheckedClaim.with_retired.filter(in_check__in=check.versions_so_far())
    return wordings.exclude(text__in=check.claims.values("text")).exists()


def awaits_recomputing() -> models.Exists:
    """Selects claims whose answer does not yet reflect all their corrections."""
    later = Correction.objects.filter(pk__gt=models.OuterRef("weighed_to"))
    return models.Exists(later.filter(claim=models.OuterRef("pk")))
