from typing import Any

from django.apps import apps
from django.core.management import CommandError
from django.core.management.commands import migrate
from django.db import connection
from django.db.models.signals import pre_migrate
from django.utils.translation import gettext as _

from games.history.console import console_language
from zhaniao.backups.making import BackupError, make_before_migration
from zhaniao.postgres.locks import long_job


class Command(migrate.Command):
    """Django's own, after a backup on SQLite, and one at a time on PostgreSQL."""

    def add_arguments(self, parser: Any) -> None:
        super().add_arguments(parser)
        parser.add_argument("--no-backup", action="store_true", help="Migrate without a backup.")

    def handle(self, *args: Any, no_backup: bool, **options: Any) -> None:
        first_app = apps.get_app_config("accounts")  # it hears before the triggers are lifted
        if connection.vendor == "sqlite" and not no_backup:
            pre_migrate.connect(_back_up, sender=first_app)
        try:
            with long_job():
                super().handle(*args, **options)
        finally:
            pre_migrate.disconnect(_back_up, sender=first_app)


def _back_up(plan: list[Any], **_signal: Any) -> None:
    with console_language():
        try:
            if plan:
                make_before_migration()
        except BackupError as error:
            advice = _("Nothing was migrated. To go on without a backup, run migrate --no-backup.")
            raise CommandError(f"{error} {advice}") from error
