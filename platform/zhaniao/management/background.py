from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.utils.translation import gettext as _
from django.utils.translation import override

from games.history.console import ConsoleCommand


class BackgroundCommand(ConsoleCommand):
    """A part that `serve` runs itself unless there are several servers."""

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError(_("This command needs REDIS_URL. Without it, serve does its work."))
        self.stdout.write(_("Press Ctrl-C to stop."))
        with override(settings.LANGUAGE_CODE):  # tasks write for players, not for the console
            self.run()

    def run(self) -> None:
        raise NotImplementedError
