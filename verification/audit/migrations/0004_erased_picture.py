from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("audit", "0003_trail_entry"),
    ]

    operations = [
        migrations.CreateModel(
            name="ErasedPicture",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "residue",
                    models.BinaryField(
                        help_text="Keyed sums over its tiles, and none of its pixels."
                    ),
                ),
            ],
        ),
    ]
