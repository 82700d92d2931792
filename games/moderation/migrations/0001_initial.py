import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("tables", "0002_chat"),
        ("wallets", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Bookmark",
            fields=[
                ("task", models.CharField(max_length=16, primary_key=True, serialize=False)),
                ("position", models.BigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="HouseDay",
            fields=[
                ("day", models.DateField(primary_key=True, serialize=False)),
                ("grants", models.BigIntegerField(default=0)),
                ("fees", models.BigIntegerField(default=0)),
                ("bots", models.BigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="DealtHand",
            fields=[],
            options={
                "verbose_name": "hand",
                "verbose_name_plural": "hands",
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("tables.hand",),
        ),
        migrations.CreateModel(
            name="LedgerEntry",
            fields=[],
            options={
                "verbose_name": "ledger",
                "verbose_name_plural": "ledger",
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("wallets.entry",),
        ),
        migrations.CreateModel(
            name="OpenTable",
            fields=[],
            options={
                "verbose_name": "live table",
                "verbose_name_plural": "live tables",
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("tables.table",),
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("resolved", "Resolved"),
                            ("dismissed", "Dismissed"),
                        ],
                        db_index=True,
                        default="open",
                        max_length=9,
                        verbose_name="status",
                    ),
                ),
                (
                    "opened_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="time"),
                ),
                ("closed_at", models.DateTimeField(null=True)),
                ("verdict", models.CharField(blank=True, max_length=200)),
                ("nickname", models.TextField(blank=True)),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("cheating", "Cheating"),
                            ("abuse", "Abuse"),
                            ("stalling", "Stalling"),
                            ("name", "Offensive name"),
                            ("other", "Other"),
                        ],
                        max_length=8,
                        verbose_name="reason",
                    ),
                ),
                ("note", models.CharField(blank=True, max_length=200, verbose_name="note")),
                (
                    "accused",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="reports",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="reported player",
                    ),
                ),
                (
                    "closed_by",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "hand",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tables.hand",
                    ),
                ),
                (
                    "reporter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="reports_filed",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="reporter",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tables.table",
                    ),
                ),
            ],
            options={
                "verbose_name": "report",
                "verbose_name_plural": "reports",
            },
        ),
        migrations.CreateModel(
            name="QuotedLine",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("phrase", models.CharField(blank=True, max_length=16)),
                ("text", models.TextField(blank=True)),
                ("said_at", models.DateTimeField()),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="quoted_lines",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "report",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="chat",
                        to="moderation.report",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Flag",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("resolved", "Resolved"),
                            ("dismissed", "Dismissed"),
                        ],
                        db_index=True,
                        default="open",
                        max_length=9,
                        verbose_name="status",
                    ),
                ),
                (
                    "opened_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="time"),
                ),
                ("closed_at", models.DateTimeField(null=True)),
                ("verdict", models.CharField(blank=True, max_length=200)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("meetings", "They meet unusually often"),
                            ("feeding", "Gold flows one way"),
                            ("browser", "They share a browser"),
                        ],
                        max_length=8,
                        verbose_name="kind",
                    ),
                ),
                ("evidence", models.JSONField()),
                (
                    "closed_by",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "first",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
                (
                    "second",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="other player",
                    ),
                ),
            ],
            options={
                "verbose_name": "flagged pair",
                "verbose_name_plural": "flagged pairs",
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("status", "open")),
                        fields=("first", "second", "kind"),
                        name="one_open_flag",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="StaffAction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "done_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="time"),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("sanction", "Imposed a sanction"),
                            ("lift", "Lifted a sanction"),
                            ("resolve", "Resolved a case"),
                            ("dismiss", "Dismissed a case"),
                            ("admit", "Let a newcomer in"),
                            ("refuse", "Turned a newcomer away"),
                            ("reset_link", "Issued a password reset link"),
                            ("roles", "Changed roles"),
                            ("factor_on", "Turned on the second factor"),
                            ("factor_off", "Turned off the second factor"),
                            ("adjust", "Adjusted gold"),
                            ("reverse", "Reversed a settlement"),
                            ("void", "Voided a hand"),
                            ("add", "Added"),
                            ("change", "Changed"),
                            ("delete", "Deleted"),
                            ("export", "Exported"),
                        ],
                        max_length=10,
                        verbose_name="action",
                    ),
                ),
                ("details", models.TextField(blank=True, verbose_name="details")),
                ("reason", models.CharField(max_length=200, verbose_name="reason")),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
                (
                    "staff",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="staff",
                    ),
                ),
            ],
            options={
                "verbose_name": "staff log",
                "verbose_name_plural": "staff log",
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("reason", ""), _negated=True), name="action_has_reason"
                    )
                ],
            },
        ),
    ]
