"""The table of model jobs passes to the console, with its rows."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("registry", "0002_leased_row")]

    operations = [
        migrations.SeparateDatabaseAndState(
            database_operations=[migrations.AlterModelTable("job", "console_modeljob")],
            state_operations=[migrations.DeleteModel("job")],
        )
    ]
