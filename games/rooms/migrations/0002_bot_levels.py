from typing import Any

from django.db import migrations, models


def to_strong(apps: Any, schema_editor: Any) -> None:
    """Normal was the only level, so no operator had chosen it."""
    apps.get_model("rooms", "Room").objects.filter(bot="normal").update(bot="strong")


def to_normal(apps: Any, schema_editor: Any) -> None:
    apps.get_model("rooms", "Room").objects.exclude(bot="").update(bot="normal")


class Migration(migrations.Migration):
    dependencies = [("rooms", "0001_initial")]

    operations = [
        migrations.AlterField(
            model_name="room",
            name="bot",
            field=models.CharField(
                blank=True,
                choices=[("easy", "Easy"), ("normal", "Normal"), ("strong", "Strong")],
                max_length=8,
                verbose_name="bots",
            ),
        ),
        migrations.RunPython(to_strong, to_normal),
    ]
