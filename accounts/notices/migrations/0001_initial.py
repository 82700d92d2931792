import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import accounts.notices.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Announcement",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.CharField(max_length=300, verbose_name="text")),
                ("posted_at", models.DateTimeField(auto_now_add=True, verbose_name="posted")),
                (
                    "ends_at",
                    models.DateTimeField(
                        db_index=True,
                        default=accounts.notices.models.in_a_week,
                        verbose_name="shown until",
                    ),
                ),
                (
                    "readers",
                    models.ManyToManyField(
                        editable=False,
                        related_name="announcements_read",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "announcement",
                "verbose_name_plural": "announcements",
            },
        ),
        migrations.CreateModel(
            name="Notice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("warning", "Staff have warned you."),
                            ("mute", "You are muted."),
                            (
                                "rename",
                                "Staff have changed your nickname, and you cannot change it for now.",
                            ),
                            ("suspension", "Your account is suspended."),
                            ("ban", "Your account is banned."),
                            ("lifted", "Staff have lifted a sanction on you."),
                            ("resolved", "Staff have acted on your report. Thank you."),
                            (
                                "dismissed",
                                "Staff have looked at your report, and will take no action.",
                            ),
                            ("admitted", "Staff have let you in. Welcome!"),
                            ("adjusted", "Staff have adjusted your gold."),
                            (
                                "reversed",
                                "Staff have reversed the result of a hand that you played.",
                            ),
                            ("voided", "Staff have called off your hand. Any fee is refunded."),
                        ],
                        max_length=10,
                    ),
                ),
                ("reason", models.CharField(blank=True, max_length=200)),
                ("until", models.DateTimeField(null=True)),
                (
                    "posted_at",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notices",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
    ]
