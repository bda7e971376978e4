"""Each claim gets a rating of its own, and the write-up a headline, citations and appearances."""

from typing import Any

import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def move_ratings(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """A check's one rating was about the claim that it named, or else about its first."""
    review_model: Any = apps.get_model("review", "Review")
    rating_model: Any = apps.get_model("review", "ClaimRating")
    draft_model: Any = apps.get_model("review", "DraftDecision")
    claim_model: Any = apps.get_model("checks", "CheckedClaim")

    def subject(check_id: Any) -> tuple[int | None, Any]:
        named = review_model.objects.filter(pk=check_id).exclude(claim=None)
        claims = claim_model._base_manager.filter(in_check=check_id, retired=False)
        return (
            named.values_list("claim", "claim__lineage").first()
            or claims.order_by("position", "id").values_list("pk", "lineage").first()
            or (None, check_id)
        )

    ratings = []
    reviews = review_model.objects.exclude(proposed="", rating_label="")
    for review in reviews.defer("summary", "reply").iterator():
        claim_id, lineage = subject(review.pk)
        rating = rating_model(in_check_id=review.pk, claim_id=claim_id, lineage=lineage)
        rating.proposed, rating.label = review.proposed, review.rating_label
        rating.value, rating.best = review.rating_value, review.rating_best
        rating.verdict_held = review.verdict_held
        ratings.append(rating)
    rating_model.objects.bulk_create(ratings, batch_size=500)
    for draft in draft_model.objects.exclude(rating=""):
        draft.ratings = {str(subject(draft.in_check_id)[1]): draft.rating}
        draft.save()
    editor.connection.check_constraints()  # PostgreSQL alters no table while these are pending


class Migration(migrations.Migration):
    dependencies = [
        ("checks", "0007_outline"),
        ("review", "0002_draft_decision"),
    ]

    operations = [
        migrations.AddField(
            model_name="comment",
            name="revision",
            field=models.PositiveIntegerField(
                help_text="The check's, if this comment alone raised it.", null=True
            ),
        ),
        migrations.AddField(
            model_name="draftdecision",
            name="ratings",
            field=models.JSONField(default=dict, help_text="A label for each claim's lineage."),
        ),
        migrations.AddField(
            model_name="review",
            name="headline",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="review",
            name="summary_format",
            field=models.CharField(
                choices=[("plain", "Plain"), ("markdown", "Markdown")],
                default="plain",
                max_length=8,
            ),
        ),
        migrations.AlterField(
            model_name="review",
            name="claim",
            field=models.ForeignKey(
                help_text="The main claim, if one was chosen or signed.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="checks.checkedclaim",
            ),
        ),
        migrations.CreateModel(
            name="Appearance",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "lineage",
                    models.UUIDField(help_text="Of the claim. Empty means every claim.", null=True),
                ),
                ("url", models.TextField(blank=True)),
                ("archive_url", models.TextField(blank=True)),
                ("speaker", models.TextField(blank=True)),
                ("date", models.DateField(null=True)),
                (
                    "in_check",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="appearances",
                        to="checks.check",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Citation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=2)),
                ("lineage", models.UUIDField(help_text="Of the claim that it is evidence for.")),
                (
                    "spans",
                    models.JSONField(
                        help_text="Each passage's start and end. None cites the whole page."
                    ),
                ),
                (
                    "in_check",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="citations",
                        to="checks.check",
                    ),
                ),
                (
                    "page",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="citations",
                        to="checks.storedpage",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "constraints": [
                    models.UniqueConstraint(fields=("in_check", "key"), name="one_key_each")
                ],
            },
        ),
        migrations.CreateModel(
            name="ClaimRating",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("lineage", models.UUIDField()),
                ("proposed", models.CharField(blank=True, max_length=60)),
                ("label", models.CharField(blank=True, max_length=60)),
                ("value", models.PositiveSmallIntegerField(null=True)),
                ("best", models.PositiveSmallIntegerField(null=True)),
                (
                    "verdict_held",
                    models.BooleanField(
                        help_text="The rating agrees with the verdict. Empty if either takes no side.",
                        null=True,
                    ),
                ),
                (
                    "claim",
                    models.ForeignKey(
                        help_text="Its wording when this was last saved. `Review.claims` gives the current one.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="checks.checkedclaim",
                    ),
                ),
                (
                    "in_check",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ratings",
                        to="checks.check",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("in_check", "lineage"), name="one_rating_a_claim"
                    )
                ],
            },
        ),
        migrations.RunPython(move_ratings),
        migrations.RemoveField(
            model_name="draftdecision",
            name="rating",
        ),
        migrations.RemoveField(
            model_name="review",
            name="proposed",
        ),
        migrations.RemoveField(
            model_name="review",
            name="rating_best",
        ),
        migrations.RemoveField(
            model_name="review",
            name="rating_label",
        ),
        migrations.RemoveField(
            model_name="review",
            name="rating_value",
        ),
        migrations.RemoveField(
            model_name="review",
            name="verdict_held",
        ),
    ]
