"""A sketch now covers the whole text. The first erasure makes those that are missing."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("checks", "0004_removal")]
    operations = [
        migrations.RemoveField("storedpage", "sketch"),
        migrations.AddField(
            "storedpage",
            "sketch",
            models.BinaryField(null=True, help_text="Hashes of the text, to find its copies by."),
        ),
    ]
