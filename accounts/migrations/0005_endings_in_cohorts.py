from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0004_guests_by_nickname")]

    operations = [
        migrations.RemoveIndex(model_name="nicknameending", name="nickname_endings"),
        migrations.AddField(
            model_name="nicknameending",
            name="cohort",
            field=models.PositiveIntegerField(default=0),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="nicknameending",
            name="is_guest",
            field=models.BooleanField(default=False),
            preserve_default=False,
        ),
        migrations.AddIndex(
            model_name="nicknameending",
            index=models.Index(
                fields=["cohort", "is_guest", "ending", "user"], name="nickname_endings"
            ),
        ),
        migrations.RemoveIndex(model_name="user", name="members"),
        migrations.RemoveIndex(model_name="user", name="guests"),
        migrations.AddIndex(
            model_name="user",
            index=models.Index(
                condition=models.Q(("is_guest", False)), fields=["id"], name="members"
            ),
        ),
        migrations.AddIndex(
            model_name="user",
            index=models.Index(
                condition=models.Q(("is_guest", True)), fields=["id"], name="guests"
            ),
        ),
    ]
