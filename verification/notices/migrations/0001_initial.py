"""Notices and deadlines. What happened before the upgrade makes no notice."""

from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


def start_at_the_end(apps: Any, schema_editor: Any) -> None:
    if last := apps.get_model("audit", "TrailEntry").objects.order_by("number").last():
        apps.get_model("notices", "Delivery").objects.create(number=last.number)


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("audit", "0003_trail_entry"),
        ("checks", "0008_shares"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Delivery",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(default=1, primary_key=True, serialize=False),
                ),
                ("number", models.BigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Deadline",
            fields=[
                (
                    "in_check",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="checks.check",
                    ),
                ),
                ("at", models.DateTimeField()),
                (
                    "passed",
                    models.BooleanField(default=False, help_text="A worker has seen it pass."),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["passed", "at"], name="notices_deadline_due")],
            },
        ),
        migrations.CreateModel(
            name="Notice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("read", models.BooleanField(default=False)),
                (
                    "entry",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="audit.trailentry",
                    ),
                ),
                (
                    "in_check",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="checks.check",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-entry_id"],
                "indexes": [models.Index(fields=["user", "read"], name="notices_unread")],
                "constraints": [
                    models.UniqueConstraint(fields=("user", "entry"), name="one_notice_each")
                ],
            },
        ),
        migrations.RunPython(start_at_the_end, migrations.RunPython.noop),
    ]
