from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("rooms", "0001_initial"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="room",
            options={
                "ordering": ["tier"],
                "verbose_name": "gold room",
                "verbose_name_plural": "gold rooms",
            },
        ),
    ]
