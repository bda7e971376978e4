from django.db import migrations


class Migration(migrations.Migration):
    """The table keeps its name, so the database is not touched."""

    dependencies = [("audit", "0002_append_only")]

    operations = [
        migrations.AlterModelTable("entry", "audit_entry"),
        migrations.RenameModel("Entry", "TrailEntry"),
    ]
