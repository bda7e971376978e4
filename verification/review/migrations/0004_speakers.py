from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("review", "0003_rating_for_each_claim"),
    ]

    operations = [
        migrations.AddField(
            model_name="review",
            name="speakers",
            field=models.JSONField(
                default=dict,
                help_text="For each speaker of a pasted text, the name that readers get.",
            ),
        ),
    ]
