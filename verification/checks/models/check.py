"""A check: what was submitted, how far the worker has got, and where it stands at the desk."""

import re
import uuid
from functools import cached_property
from typing import TYPE_CHECKING, Self

from django.conf import settings
from django.db import models
from django.db.models.functions import StrIndex, Substr
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from verification.checks.models.share import Share
from verification.engine.text.words import words
from verification.jobs.models import Job, JobQuerySet

if TYPE_CHECKING:
    from verification.accounts.models import User
    from verification.engine.drafts.searches import Answered


MAX_WORDS = 20  # of a search
_WHOLE_NUMBER = re.compile(r"[1-9][0-9]{3,20}|[1-9][0-9]{0,2}(?:[.,][0-9]{3}){1,6}")


class Batch(models.Model):
    """The checks that came from one CSV file. They run one at a time."""

    name = models.CharField(max_length=200)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name


def _holding(word: str) -> models.Q:
    """A number is found however its thousands are set off, on either side."""
    if not _WHOLE_NUMBER.fullmatch(word):
        return models.Q(searched__contains=word)
    groups = f"{int(re.sub('[.,]', '', word)):,}".split(",")
    return models.Q(searched__regex="[., ']?".join(groups))


def written_by(user: "User") -> models.Q:
    """A check's first author keeps their part in it, whoever starts a correction."""
    return models.Q(author=user) | models.Q(first_author=user)


def worked_on_by(user: "User") -> models.Q:
    """Their own checks, and those on which they are a co-worker."""
    shares = Share.objects.filter(colleague=user, may_edit=True)
    return written_by(user) | models.Q(pk__in=shares.values("in_check"))


def shared_with(user: "User") -> models.Q:
    """By name or with the whole newsroom, and not signed off yet."""
    shares = Share.objects.filter(models.Q(colleague=user) | models.Q(colleague=None))
    return models.Q(pk__in=shares.values("in_check")) & ~models.Q(state=Check.State.SIGNED_OFF)


def title_withheld_from(user: "User") -> models.Q:
    """Until sign-off gives it another, a pasted text's title is its confidential first line."""
    if user.is_editor:
        return models.Q(pk__in=[])
    is_open = models.Q(kind__in=[Check.Kind.CLAIM, Check.Kind.URL]) | models.Q(released=True)
    return ~(is_open | models.Q(state=Check.State.SIGNED_OFF) | worked_on_by(user))


class CheckQuerySet(JobQuerySet["Check"]):
    def visible_to(self, user: "User") -> Self:
        """The one access rule: those in charge until sign-off, then the whole newsroom."""
        return self.all() if user.is_editor else self.filter(_is_visible_to(user))

    def readable_by(self, user: "User") -> Self:
        """Also the drafts that are shared with them, of which they get only claims and evidence."""
        if user.is_editor:
            return self.all()
        return self.filter(_is_visible_to(user) | shared_with(user))

    def with_words(self, typed: str, reader: "User | None" = None) -> Self:
        """No word finds a title that is withheld from the `reader`."""
        searched: models.F | models.Case = models.F("search_text")
        if reader:
            after_title = Substr(searched, StrIndex(searched, models.Value("\n")))
            withheld = models.When(title_withheld_from(reader), after_title)
            searched = models.Case(withheld, default=searched, output_field=models.TextField())
        return self.alias(searched=searched).filter(*map(_holding, words(typed)[:MAX_WORDS]))


def _is_visible_to(user: "User") -> models.Q:
    return worked_on_by(user) | models.Q(state=Check.State.SIGNED_OFF)


class Check(Job):
    """A check that is cancelled ends as failed, with that as its error."""

    class Kind(models.TextChoices):
        CLAIM = "claim", _("Claim")
        URL = "url", _("URL")
        ARTICLE = "article", _("Pasted article")
        FILE = "file", _("Uploaded document")
        IMAGE = "image", _("Image")

    class State(models.TextChoices):
        DRAFT = "draft", _("Draft")
        IN_REVIEW = "in_review", _("In review")
        SIGNED_OFF = "signed_off", _("Signed off")

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        related_name="checks",
        db_index=False,
        help_text="Empty for a check made on the command line.",
    )
    first_author = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        related_name="+",
        help_text="In a correction, the author of the first version.",
    )
    created_at = models.DateTimeField(default=timezone.now)
    batch = models.ForeignKey(Batch, models.PROTECT, null=True, related_name="checks")
    is_example = models.BooleanField(default=False, help_text="Run on invented pages.")

    kind = models.CharField(max_length=8, choices=Kind)
    title = models.CharField(max_length=300, help_text="The claim, or the article's headline.")
    search_text = models.TextField(help_text="Title, claims and claimant, normalised.")
    language = models.CharField(max_length=8, blank=True, help_text="Empty until a URL is read.")
    claimant = models.CharField(max_length=200, blank=True)
    made_on = models.DateField(null=True)
    providers = models.JSONField(default=list, help_text="The providers that may see the claims.")
    needs_confirmation = models.BooleanField(
        default=False, help_text="A pasted article: until confirmed, no outside provider is asked."
    )
    skips_links = models.BooleanField(
        default=False, help_text="A person chose not to fetch the pages that the text links to."
    )

    error = models.CharField(max_length=32, blank=True, help_text="A code; see failures.py.")
    error_detail = models.TextField(blank=True)
    revision = models.PositiveIntegerField(default=0, help_text="Rises with every change.")
    seconds = models.FloatField(null=True, help_text="How long the first complete run took.")
    model_versions = models.JSONField(default=dict, help_text="Task to model id, fixed at start.")
    encoders_version = models.CharField(max_length=200, blank=True)
    thresholds = models.JSONField(default=dict)

    # Copied from claims and flags, so that lists and the editors' queue need no join.
    verdict = models.CharField(max_length=16, blank=True, help_text="That of the first claim.")
    search_incomplete = models.BooleanField(default=False, help_text="For any claim.")
    has_conflict = models.BooleanField(default=False, help_text="Some verdict is `conflicting`.")
    article_flagged = models.BooleanField(
        default=False, help_text="A flag is raised on the submitted article, and not dismissed."
    )

    state = models.CharField(max_length=12, choices=State, default=State.DRAFT)
    version = models.PositiveSmallIntegerField(default=1)
    corrects = models.OneToOneField(
        "self",
        models.PROTECT,
        null=True,
        related_name="next_version",
        help_text="The signed-off version that this one corrects.",
    )
    correction_note = models.TextField(blank=True, help_text="Dated by `created_at`.")
    released = models.BooleanField(
        default=False, help_text="Its author lets everyone see the draft and withdrawn wordings."
    )
    thinned_at_revision = models.PositiveIntegerField(
        null=True, help_text="When it last lost the raw copies that it does not need."
    )
    upload = models.CharField(
        max_length=64, blank=True, db_index=True, help_text="The snapshot of a submitted file."
    )
    # Last, because SQLite would read through a long article to reach any column after it.
    input = models.TextField()

    objects = CheckQuerySet.as_manager()
    input_withheld = False  # set on a copy in which the claims stand in for the input

    class Meta:
        ordering = ["-created_at"]
        indexes = [
            models.Index(fields=["-created_at"]),
            models.Index(fields=["author", "-created_at"]),
            models.Index(fields=["state", "-created_at"]),
            models.Index(fields=["status", "due_at"]),
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("checks:detail", args=[self.pk])

    @property
    def is_frozen(self) -> bool:
        return self.state == self.State.SIGNED_OFF

    @property
    def is_pasted(self) -> bool:
        """Its input is a whole text, which may be an unpublished draft."""
        return self.kind not in (self.Kind.CLAIM, self.Kind.URL, self.Kind.IMAGE)

    @property
    def public_claimant(self) -> str:
        """On a pasted text, "Who said it" is often a reporter's byline, or the name of a source."""
        return "" if self.is_pasted and not self.released else self.claimant

    @property
    def has_statements(self) -> bool:
        """Its claims are chosen among the statements of a whole text."""
        return self.kind not in (self.Kind.CLAIM, self.Kind.IMAGE)

    @cached_property
    def shared_searches(self) -> "Answered":
        """What its claims have asked in common, for as long as this copy lasts: one run."""
        return {}

    def first_version(self) -> "Check":
        return self.corrects.first_version() if self.corrects else self

    def versions_so_far(self) -> list["Check"]:
        """This check and those that it corrects, oldest first."""
        return [*self.corrects.versions_so_far(), self] if self.corrects else [self]
