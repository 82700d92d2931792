import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Newcomer",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="newcomer",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
                (
                    "introduction",
                    models.CharField(blank=True, max_length=100, verbose_name="introduction"),
                ),
                ("asked_at", models.DateTimeField(db_index=True, null=True, verbose_name="asked")),
                ("refusal", models.TextField(blank=True)),
            ],
            options={
                "verbose_name": "request to join",
                "verbose_name_plural": "requests to join",
            },
        ),
        migrations.CreateModel(
            name="Door",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "mode",
                    models.CharField(
                        choices=[
                            ("open", "Open to everybody"),
                            ("code", "Newcomers need the club code"),
                            ("approval", "Newcomers need staff’s approval"),
                        ],
                        default="open",
                        help_text="Accounts that are already in stay in.",
                        max_length=8,
                        verbose_name="who may play",
                    ),
                ),
                (
                    "code",
                    models.CharField(
                        blank=True,
                        help_text="Change it after a ban, since the banned player knows it.",
                        max_length=40,
                        verbose_name="club code",
                    ),
                ),
                (
                    "guests_play_for_gold",
                    models.BooleanField(default=True, verbose_name="guests may enter gold rooms"),
                ),
                ("guests_chat", models.BooleanField(default=True, verbose_name="guests may chat")),
            ],
            options={
                "verbose_name": "admission",
                "verbose_name_plural": "admission",
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="one_door")
                ],
            },
        ),
        migrations.CreateModel(
            name="Maintenance",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "is_on",
                    models.BooleanField(
                        default=False,
                        help_text="Hands in play go on to their end.",
                        verbose_name="stop new deals",
                    ),
                ),
                (
                    "message",
                    models.CharField(blank=True, max_length=200, verbose_name="message to players"),
                ),
            ],
            options={
                "verbose_name": "maintenance",
                "verbose_name_plural": "maintenance",
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("id", 1)), name="one_maintenance_switch"
                    )
                ],
            },
        ),
    ]
