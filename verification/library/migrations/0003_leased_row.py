"""An import takes the fields that all long jobs share."""

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.models.functions import Now


def queue_again(apps: Apps, schema_editor: object) -> None:
    """The first sweep sends these again, or fails one whose files were on the command line."""
    unfinished = apps.get_model("library", "Import").objects.filter(
        status__in=["queued", "running"]
    )
    unfinished.update(due_at=Now())


class Migration(migrations.Migration):
    dependencies = [("library", "0002_full_text")]

    operations = [
        migrations.RenameField("import", "attempt", "attempts"),
        migrations.AlterField(
            "import",
            "attempts",
            models.PositiveSmallIntegerField(
                default=0, help_text="Runs in a row that got no further."
            ),
        ),
        migrations.AlterField(
            "import",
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
        migrations.RemoveField("import", "alive_at"),
        migrations.AddField(
            "import",
            "lease",
            models.UUIDField(help_text="Names the one run that may write results.", null=True),
        ),
        migrations.AddField(
            "import",
            "due_at",
            models.DateTimeField(
                help_text="When to presume the work lost. Empty until it is sent.", null=True
            ),
        ),
        migrations.RenameField("import", "percent", "done"),
        migrations.AlterField(
            "import",
            "done",
            models.PositiveIntegerField(default=0, help_text="Of the present step."),
        ),
        migrations.AddField("import", "total", models.PositiveIntegerField(default=0)),
        migrations.AlterField(
            "import",
            "step",
            models.CharField(
                choices=[
                    ("downloading", "Downloading"),
                    ("reading", "Reading the files"),
                    ("indexing", "Preparing fact-checks for matching"),
                ],
                default="reading",
                max_length=20,
            ),
        ),
        migrations.RunPython(queue_again),
    ]
