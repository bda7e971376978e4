import os
import socket
from datetime import timedelta

from django.db import models
from django.db.models.functions import Now

SILENT_FOR = timedelta(seconds=20)


class Installation(models.Model):
    """One row, which ties a database to the key that signs its trail."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    key_fingerprint = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.key_fingerprint


class WorkerQuerySet(models.QuerySet["Worker"]):
    def ready(self) -> "WorkerQuerySet":
        """A report from the future was made before the clock was set back."""
        return self.filter(seen_at__range=(Now() - SILENT_FOR, Now() + SILENT_FOR))

    def here(self) -> "WorkerQuerySet":
        return self.filter(host=socket.gethostname())

    def report_ready(self) -> None:
        # The database's clock, because those of several machines differ.
        if not self.here().filter(pid=os.getpid()).update(seen_at=Now()):
            self.exclude(pk__in=self.ready()).delete()
            self.create(host=socket.gethostname(), pid=os.getpid(), seen_at=Now())


class Worker(models.Model):
    """A worker that has its encoders loaded and can reach the broker."""

    host = models.CharField(max_length=255)
    pid = models.IntegerField()
    seen_at = models.DateTimeField()

    objects = WorkerQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.host}:{self.pid}"


class StoredFile(models.Model):
    """A file of `DatabaseStorage`, in parts, so that no query holds a large one whole."""

    folder = models.CharField(max_length=255, db_index=True)
    name = models.CharField(max_length=255)
    part = models.IntegerField()
    content = models.BinaryField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["name", "folder", "part"], name="one_stored_part")
        ]

    def __str__(self) -> str:
        return f"{self.folder}/{self.name}"
