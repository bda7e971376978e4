"""What releasing, erasing and deleting need. A signed-off draft loses its first line as a title."""

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from verification.engine.text.normalise import normalise


def retitle_drafts(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    checks = apps.get_model("checks", "Check")._base_manager
    claims = apps.get_model("checks", "CheckedClaim")._base_manager.filter(retired=False)
    signed = checks.filter(kind="article", state="signed_off")
    for pk, claimant in list(signed.values_list("pk", "claimant")):
        texts = list(claims.filter(in_check=pk).order_by("position").values_list("text", flat=True))
        checks.filter(pk=pk).update(
            title=(texts or ["…"])[0][:300], search_text=normalise(" ".join([*texts, claimant]))
        )


class Migration(migrations.Migration):
    dependencies = [
        ("checks", "0003_lineage"),
    ]

    operations = [
        migrations.CreateModel(
            name="SpareSnapshot",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
            ],
        ),
        migrations.AddField(
            model_name="check",
            name="released",
            field=models.BooleanField(
                default=False,
                help_text="Its author lets everyone see the draft and withdrawn wordings.",
            ),
        ),
        migrations.AddField(
            model_name="check",
            name="thinned_at_revision",
            field=models.PositiveIntegerField(
                help_text="When it last lost the raw copies that it does not need.", null=True
            ),
        ),
        migrations.AddField(
            model_name="storedpage",
            name="sketch",
            field=models.CharField(
                blank=True,
                help_text="A few hashes of the text, to find near copies by.",
                max_length=120,
            ),
        ),
        migrations.AlterField(
            model_name="correction",
            name="kind",
            field=models.CharField(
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
                    ("deleted", "Deleted"),
                    ("query", "Query"),
                    ("lapsed", "Lapsed"),
                ],
                max_length=16,
            ),
        ),
        migrations.RunPython(retitle_drafts),
    ]
