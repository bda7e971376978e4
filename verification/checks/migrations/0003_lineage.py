"""Claims get a lineage, corrections their first author, and flags the mark of a dismissal."""

import uuid
from typing import Any

from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def trace_lineages(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """A lineage need only be unique in its check, so a current claim's position will do."""
    claims: Any = apps.get_model("checks", "CheckedClaim")._base_manager
    for position in set(claims.values_list("position", flat=True)):
        claims.filter(position=position).update(lineage=uuid.UUID(int=position))
    edited = claims.filter(in_check__in=claims.filter(retired=True).values("in_check"))
    rows = list(edited.order_by("pk").values_list("pk", "replaces", "retired", "lineage"))
    roots: dict[int, int] = {}
    for pk, replaces, _retired, _lineage in rows:
        roots[pk] = roots.get(replaces, pk)
    current = {roots[pk]: lineage for pk, _replaces, retired, lineage in rows if not retired}
    for pk, _replaces, retired, _lineage in rows:
        if retired:
            claims.filter(pk=pk).update(lineage=current.setdefault(roots[pk], uuid.uuid4()))

    checks: Any = apps.get_model("checks", "Check")._base_manager
    for check in checks.exclude(corrects=None).order_by("version"):
        before = check.corrects
        first = before.first_author_id if before.corrects_id else before.author_id
        checks.filter(pk=check.pk).update(first_author=first)
    editor.connection.check_constraints()  # PostgreSQL alters no table while these are pending


class Migration(migrations.Migration):
    dependencies = [
        ("checks", "0002_leased_row"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            "check",
            "first_author",
            models.ForeignKey(
                help_text="In a correction, the author of the first version.",
                null=True,
                on_delete=models.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AlterField(
            "check",
            "article_flagged",
            models.BooleanField(
                default=False,
                help_text="A flag is raised on the submitted article, and not dismissed.",
            ),
        ),
        migrations.AddField(
            "checkedclaim",
            "lineage",
            models.UUIDField(
                default=uuid.uuid4, help_text="Shared by a claim's wordings, searches and versions."
            ),
        ),
        migrations.AddField(
            "checkedclaim",
            "outdated",
            models.BooleanField(
                default=False,
                help_text="Answered for another speaker or date, so it never comes back.",
            ),
        ),
        migrations.AddField(
            "correction",
            "reworded",
            models.BooleanField(default=False, help_text="Made for an earlier wording."),
        ),
        migrations.AlterField(
            "correction",
            "kind",
            models.CharField(
                choices=[
                    ("page_label", "Page Label"),
                    ("passage_label", "Passage Label"),
                    ("stance", "Stance"),
                    ("date", "Date"),
                    ("byline", "Byline"),
                    ("excluded", "Excluded"),
                    ("confidential", "Confidential"),
                    ("exclude_later", "Exclude Later"),
                    ("added", "Added"),
                    ("query", "Query"),
                    ("lapsed", "Lapsed"),
                ],
                max_length=16,
            ),
        ),
        migrations.AddField(
            "storedflag", "dismissed", models.BooleanField(default=False, help_text="By an editor.")
        ),
        migrations.RunPython(trace_lineages),
        migrations.RemoveField("checkedclaim", "replaces"),
    ]
