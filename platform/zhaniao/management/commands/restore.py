from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from games.history.console import ConsoleCommand
from zhaniao.backups.restoring import restore
from zhaniao.management.refusals import refusing_clearly


class Command(ConsoleCommand):
    help = "Put a backup in the place of a stopped site, and keep what it replaces."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", type=Path, help="a backup's zip file")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        with refusing_clearly():
            replaced = restore(file)
        self.stdout.write(_("Restored %(file)s.") % {"file": file})
        if replaced:
            self.stdout.write(_("What it replaced is kept in %(file)s.") % {"file": replaced})
