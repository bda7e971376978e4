"""Receipts for API calls that carry a key."""

import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("receipts", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="receipt",
            name="call",
            field=models.CharField(
                blank=True,
                help_text="For a key, a keyed hash of the call that used it.",
                max_length=64,
            ),
        ),
        migrations.AlterField(
            model_name="receipt",
            name="at",
            field=models.DateTimeField(db_index=True, default=django.utils.timezone.now),
        ),
        migrations.AlterField(
            model_name="receipt",
            name="location",
            field=models.TextField(blank=True, help_text="Where a form led, or what a call made."),
        ),
    ]
