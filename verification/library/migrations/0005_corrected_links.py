"""Find fact-checks by their claim, and mark the imports that cannot be undone exactly."""

from typing import Any

from django.db import migrations, models
from django.db.migrations.recorder import MigrationRecorder


def mark_early_imports(apps: Any, schema_editor: Any) -> None:
    applied = MigrationRecorder(schema_editor.connection).migration_qs
    since = applied.get(app="library", name="0004_undoing").applied
    early = apps.get_model("library", "Import").objects.filter(started_at__lt=since, repeats=None)
    early.filter(undone_at=None).update(has_repeats_on_record=False)


class Migration(migrations.Migration):
    dependencies = [
        ("library", "0004_undoing"),
    ]

    operations = [
        migrations.AddField(
            model_name="import",
            name="has_repeats_on_record",
            field=models.BooleanField(
                default=True, help_text="Version 0.1.0 noted only the entries that an import added"
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                models.Func(models.F("text"), template="SUBSTR(%(expressions)s, 1, 80)"),
                name="library_entry_opening",
            ),
        ),
        migrations.RunPython(mark_early_imports, migrations.RunPython.noop),
    ]
