"""Shares, and the claims that were found to be the same as shared ones."""

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("checks", "0007_outline"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Overlap",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "claim",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="checks.checkedclaim",
                    ),
                ),
                (
                    "shared",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="checks.checkedclaim",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Share",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "may_edit",
                    models.BooleanField(
                        default=False, help_text="A co-worker, who does not just read."
                    ),
                ),
                (
                    "colleague",
                    models.ForeignKey(
                        help_text="Empty for the whole newsroom.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "in_check",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="shares",
                        to="checks.check",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("in_check", "colleague"), name="one_share_each"
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("colleague", None)),
                        fields=("in_check",),
                        name="one_share_for_all",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("colleague", None), ("may_edit", True), _negated=True),
                        name="coworkers_are_named",
                    ),
                ],
            },
        ),
    ]
