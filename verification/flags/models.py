"""A text that someone pasted to get its flags alone, without a check."""

import uuid
from typing import Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from pydantic import TypeAdapter

from verification.accounts.models import User
from verification.engine.flags.flag import Flag
from verification.jobs.models import Job, JobQuerySet

FLAGS = TypeAdapter(tuple[Flag, ...])


class AssessmentQuerySet(JobQuerySet["Assessment"]):
    def visible_to(self, user: User) -> Self:
        """Like a draft: its author and the editors."""
        return self if user.is_editor else self.filter(author=user)


class Assessment(Job):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    text = models.TextField()
    byline = models.CharField(max_length=200, blank=True)
    known = models.JSONField(default=list, help_text="Other texts by the supposed writer")
    language = models.CharField(max_length=8, blank=True, help_text="Detected if left empty")
    result = models.JSONField(default=list)

    objects = AssessmentQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["author", "-created_at"]),
            models.Index(fields=["status", "due_at"], name="flags_assessment_due"),
        ]

    def __str__(self) -> str:
        return str(self.pk)

    def get_absolute_url(self) -> str:
        return reverse("flags:detail", args=[self.pk])

    @property
    def flags(self) -> tuple[Flag, ...]:
        return FLAGS.validate_python(self.result)
