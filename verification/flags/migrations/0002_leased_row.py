"""A pasted text takes the fields that all jobs share."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("flags", "0001_initial")]

    operations = [
        migrations.AlterField(
            "assessment",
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
            "assessment",
            "due_at",
            models.DateTimeField(
                help_text="When to presume the work lost. Empty until it is sent.", null=True
            ),
        ),
        migrations.AlterField(
            "assessment",
            "attempts",
            models.PositiveSmallIntegerField(
                default=0, help_text="Runs in a row that got no further."
            ),
        ),
        migrations.AddField(
            "assessment",
            "lease",
            models.UUIDField(help_text="Names the one run that may write results.", null=True),
        ),
        migrations.AddIndex(
            "assessment", models.Index(fields=["status", "due_at"], name="flags_assessment_due")
        ),
    ]
