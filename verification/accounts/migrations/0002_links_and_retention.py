from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="desk",
            name="raw_copy_days",
            field=models.PositiveSmallIntegerField(
                blank=True, null=True, verbose_name="days to keep raw copies"
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="password_links",
            field=models.PositiveIntegerField(
                default=0, help_text="Each rise ends the password links that were made before it."
            ),
        ),
    ]
