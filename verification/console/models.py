from django.db import models
from django.utils.translation import gettext_lazy as _

from verification.jobs.models import JobQuerySet, LongJob
from verification.registry.models import Comparison, Made, ModelVersion


class ModelJob(Made, LongJob):
    """Work on a candidate that needs the encoders, and so runs beside a worker."""

    class Kind(models.TextChoices):
        TRAIN = "train", _("Training")
        COMPARE = "compare", _("Comparison")
        IMPORT = "import", _("Import")

    task = models.CharField(max_length=20)
    kind = models.CharField(max_length=8, choices=Kind)
    language = models.CharField(max_length=8, help_text="That of its error message.")
    recipe = models.CharField(max_length=60, blank=True)
    ablate = models.BooleanField(default=False)
    sources = models.JSONField(default=list, help_text="Data set ids, and `corrections`.")
    upload = models.CharField(max_length=100, blank=True, help_text="The file to import.")
    candidate = models.ForeignKey(ModelVersion, models.PROTECT, null=True, related_name="+")
    comparison = models.ForeignKey(Comparison, models.PROTECT, null=True, related_name="+")
    error = models.TextField(blank=True, help_text="Empty if its process kept dying.")

    objects = JobQuerySet["ModelJob"].as_manager()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"{self.task} job {self.pk}"
