import json
from functools import cached_property
from typing import Any

from django.conf import settings
from django.db import models


class TrailEntry(models.Model):
    """One decision. `text` is the signed record; the other columns repeat parts of it to search by.

    An entry is never changed or removed, so it holds no words of a user or a page. Those go in
    its `Payload`.
    """

    number = models.BigIntegerField(primary_key=True, help_text="From 1, without gaps.")
    at = models.DateTimeField(db_index=True)
    action = models.CharField(max_length=60)
    actor = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+", db_index=False
    )
    check_id = models.UUIDField(null=True)
    text = models.TextField()
    signature = models.CharField(max_length=64)

    class Meta:
        db_table = "audit_entry"
        ordering = ["number"]
        indexes = [
            models.Index(fields=[column, "number"], name=f"audit_entry_by_{column}")
            for column in ("action", "actor", "check_id")
        ]

    def __str__(self) -> str:
        return f"{self.number} {self.action}"

    @cached_property
    def content(self) -> dict[str, Any]:
        content: dict[str, Any] = json.loads(self.text)
        return content

    @property
    def facts(self) -> dict[str, Any]:
        return dict(self.content["facts"])

    @property
    def snapshots(self) -> list[str]:
        return list(self.facts.get("snapshots", ()))

    @property
    def confidential(self) -> bool:
        return bool(self.content.get("confidential"))

    @property
    def details(self) -> dict[str, Any] | None:
        """The payload, unless there was none or it has been erased."""
        return dict(json.loads(self.payload.text)) if hasattr(self, "payload") else None


class Payload(models.Model):
    """The erasable part of an entry: claims, quotes, URLs and notes."""

    entry = models.OneToOneField(TrailEntry, models.PROTECT, primary_key=True)
    salt = models.CharField(max_length=32, help_text="Once erased, its hash confirms no guess.")
    text = models.TextField()

    def __str__(self) -> str:
        return f"payload of entry {self.entry_id}"


class Head(models.Model):
    """The end of the trail: one row, locked by whoever appends."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    number = models.BigIntegerField(default=0)
    signature = models.CharField(max_length=64, help_text="That of the last entry.")
    seal = models.CharField(max_length=64, help_text="Signs that the trail ends here.")

    def __str__(self) -> str:
        return f"head at {self.number}"


class ErasedSnapshot(models.Model):
    """Keeps an erased page from being stored again when a later check meets it.

    Beside the digests of snapshots it holds keyed hashes of their addresses and of their words.
    """

    digest = models.CharField(max_length=64, primary_key=True)

    def __str__(self) -> str:
        return self.digest


class ErasedPicture(models.Model):
    """Keeps an erased image from being stored again at another size or quality."""

    residue = models.BinaryField(help_text="Keyed sums over its tiles, and none of its pixels.")

    def __str__(self) -> str:
        return f"erased picture {self.pk}"
