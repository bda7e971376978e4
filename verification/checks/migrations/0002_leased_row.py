"""A check takes the fields that all jobs share."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("checks", "0001_initial")]

    operations = [
        migrations.AlterField(
            "check",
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
        migrations.AlterField(
            "check",
            "due_at",
            models.DateTimeField(
                help_text="When to presume the work lost. Empty until it is sent.", null=True
            ),
        ),
        migrations.AlterField(
            "check",
            "attempts",
            models.PositiveSmallIntegerField(
                default=0, help_text="Runs in a row that got no further."
            ),
        ),
    ]
