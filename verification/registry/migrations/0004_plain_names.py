"""A comparison's two counts get plain names."""

from django.apps.registry import Apps
from django.db import migrations, models

NAMES = {"mended": "fixed", "spoilt": "new_mistakes"}


def rename_counts(apps: Apps, schema_editor: object) -> None:
    for comparison in apps.get_model("registry", "Comparison").objects.all():
        comparison.result = {NAMES.get(key, key): value for key, value in comparison.result.items()}
        comparison.save(update_fields=["result"])


class Migration(migrations.Migration):
    dependencies = [("registry", "0003_jobs_to_console")]

    operations = [
        migrations.AlterField(
            "comparison",
            "result",
            models.JSONField(
                help_text="A `ComparisonResult`. It holds no text, which may be erased."
            ),
        ),
        migrations.RunPython(rename_counts),
    ]
