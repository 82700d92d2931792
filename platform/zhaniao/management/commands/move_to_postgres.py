from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.utils.translation import gettext as _

from games.history.console import ConsoleCommand
from zhaniao.management.refusals import refusing_clearly
from zhaniao.postgres.moving import move


class Command(ConsoleCommand):
    help = "Copy the stopped SQLite site in the data folder to the new database at DATABASE_URL."

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.DATABASE_URL:
            raise CommandError(_("Set DATABASE_URL to the database that the site is moving to."))
        with refusing_clearly():
            rows = move()
        message = _("Copied %(rows)s rows. Keep DATABASE_URL set from now on.")
        self.stdout.write(message % {"rows": rows})
