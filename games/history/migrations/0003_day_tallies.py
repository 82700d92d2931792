import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("history", "0002_enter_settled_hands"),
        ("tables", "0002_leases"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="DayTally",
            fields=[
                # The key's columns come first: WITHOUT ROWID, SQLite 3.40 would otherwise report
                # false NULLs in its integrity check, and so refuse every backup.
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "user",
                        "day",
                        "variant",
                        "room",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="day_tallies",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("day", models.DateField()),
                ("variant", models.CharField(max_length=16)),
                (
                    "room",
                    models.CharField(
                        choices=[
                            ("novice", "Novice"),
                            ("beginner", "Beginner"),
                            ("intermediate", "Intermediate"),
                            ("advanced", "Advanced"),
                            ("friends", "Friend rooms"),
                            ("practice", "Practice"),
                        ],
                        max_length=12,
                    ),
                ),
                ("hands", models.PositiveIntegerField(default=0)),
                ("wins", models.PositiveIntegerField(default=0)),
                ("self_draws", models.PositiveIntegerField(default=0)),
                ("deal_ins", models.PositiveIntegerField(default=0)),
                ("points", models.BigIntegerField(default=0)),
                ("gain", models.BigIntegerField(default=0)),
                ("best_points", models.IntegerField(default=0)),
                ("first_hand", models.BigIntegerField()),
                ("last_hand", models.BigIntegerField()),
                (
                    "best_hand",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tables.hand",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.RemoveIndex(
            model_name="played",
            name="played_by",
        ),
        migrations.AddIndex(
            model_name="played",
            index=models.Index(
                fields=["user", "hand", "day", "variant", "room", "opens_match"], name="played_by"
            ),
        ),
    ]
