"""A desk whose settings are already saved goes on keeping every raw copy. A new one does not."""

from django.db import migrations, models


def _field(default: bool) -> "models.BooleanField[bool, bool]":
    return models.BooleanField(
        "keep raw copies of pages that are not relevant too", default=default
    )


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_links_and_retention")]

    operations = [
        migrations.AddField("desk", "keeps_every_raw_copy", _field(default=True)),
        migrations.AlterField("desk", "keeps_every_raw_copy", _field(default=False)),
    ]
