"""Editors can save a decision, proposals name their claim, and dismissed flags are marked."""

from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Exists, OuterRef, Subquery


def tie_up(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    claims = apps.get_model("checks", "CheckedClaim")._base_manager.filter(retired=False)
    first = claims.filter(in_check=OuterRef("pk")).order_by("position", "id").values("pk")[:1]
    reviews = apps.get_model("review", "Review")._base_manager
    reviews.filter(claim=None).exclude(proposed="").update(claim=Subquery(first))

    flags = apps.get_model("checks", "StoredFlag")._base_manager
    flags.filter(decision__outcome="dismissed").update(dismissed=True)
    standing = flags.filter(
        in_check=OuterRef("pk"), page__claim=None, state="raised", dismissed=False
    )
    checks = apps.get_model("checks", "Check")._base_manager
    checks.filter(~Exists(standing), article_flagged=True).update(article_flagged=False)
    editor.connection.check_constraints()  # PostgreSQL alters no table while these are pending


class Migration(migrations.Migration):
    dependencies = [
        ("checks", "0003_lineage"),
        ("review", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            "DraftDecision",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rating", models.CharField(blank=True, max_length=60)),
                ("reason", models.TextField(blank=True)),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=models.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "in_check",
                    models.ForeignKey(
                        on_delete=models.CASCADE, related_name="+", to="checks.check"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("in_check", "by"), name="one_draft_each")
                ]
            },
        ),
        migrations.RunPython(tie_up),
    ]
