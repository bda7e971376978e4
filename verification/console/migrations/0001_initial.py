"""The console takes over the table of model jobs, which the registry has renamed."""

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("registry", "0003_jobs_to_console"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="ModelJob",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True,
                                primary_key=True,
                                serialize=False,
                                verbose_name="ID",
                            ),
                        ),
                        ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                        (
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
                        (
                            "lease",
                            models.UUIDField(
                                help_text="Names the one run that may write results.", null=True
                            ),
                        ),
                        (
                            "due_at",
                            models.DateTimeField(
                                help_text="When to presume the work lost. Empty until it is sent.",
                                null=True,
                            ),
                        ),
                        (
                            "attempts",
                            models.PositiveSmallIntegerField(
                                default=0, help_text="Runs in a row that got no further."
                            ),
                        ),
                        ("step", models.CharField(blank=True, max_length=20)),
                        (
                            "done",
                            models.PositiveIntegerField(
                                default=0, help_text="Of the present step."
                            ),
                        ),
                        ("total", models.PositiveIntegerField(default=0)),
                        ("task", models.CharField(max_length=20)),
                        (
                            "kind",
                            models.CharField(
                                choices=[
                                    ("train", "Training"),
                                    ("compare", "Comparison"),
                                    ("import", "Import"),
                                ],
                                max_length=8,
                            ),
                        ),
                        (
                            "language",
                            models.CharField(help_text="That of its error message.", max_length=8),
                        ),
                        ("recipe", models.CharField(blank=True, max_length=60)),
                        ("ablate", models.BooleanField(default=False)),
                        (
                            "sources",
                            models.JSONField(
                                default=list, help_text="Data set ids, and `corrections`."
                            ),
                        ),
                        (
                            "upload",
                            models.CharField(
                                blank=True, help_text="The file to import.", max_length=100
                            ),
                        ),
                        (
                            "error",
                            models.TextField(
                                blank=True, help_text="Empty if its process kept dying."
                            ),
                        ),
                        (
                            "candidate",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.PROTECT,
                                related_name="+",
                                to="registry.modelversion",
                            ),
                        ),
                        (
                            "comparison",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.PROTECT,
                                related_name="+",
                                to="registry.comparison",
                            ),
                        ),
                        (
                            "created_by",
                            models.ForeignKey(
                                help_text="Empty for the command line, and for what the product does by itself.",
                                null=True,
                                on_delete=django.db.models.deletion.PROTECT,
                                related_name="+",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                    ],
                    options={
                        "ordering": ["-id"],
                    },
                ),
            ]
        )
    ]
