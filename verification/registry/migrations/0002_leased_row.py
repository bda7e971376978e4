"""A model job takes the fields that all long jobs share."""

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.models.functions import Now


def queue_again(apps: Apps, schema_editor: object) -> None:
    """The first sweep sends whatever was queued or running."""
    jobs = apps.get_model("registry", "Job").objects  # type: ignore[misc]
    unfinished = jobs.filter(status__in=["queued", "running"])
    unfinished.update(status="queued", due_at=Now())


class Migration(migrations.Migration):
    dependencies = [("registry", "0001_initial")]

    operations = [
        migrations.RenameField("job", "attempt", "attempts"),
        migrations.AlterField(
            "job",
            "attempts",
            models.PositiveSmallIntegerField(
                default=0, help_text="Runs in a row that got no further."
            ),
        ),
        migrations.AlterField(
            "job",
            "status",
            models.CharField(
                choices=[
                    ("queued", "Queued"),
                    ("running", "Running"),
                    ("done", "Done"),
                    ("failed", "Failed"),
                    ("cancelled", "Cancelled"),
                ],
                default="queued",
                max_length=10,
            ),
        ),
        migrations.RemoveField("job", "alive_at"),
        migrations.AddField(
            "job",
            "lease",
            models.UUIDField(help_text="Names the one run that may write results.", null=True),
        ),
        migrations.AddField(
            "job",
            "due_at",
            models.DateTimeField(
                help_text="When to presume the work lost. Empty until it is sent.", null=True
            ),
        ),
        migrations.AlterField(
            "job", "done", models.PositiveIntegerField(default=0, help_text="Of the present step.")
        ),
        migrations.RunPython(queue_again),
    ]
