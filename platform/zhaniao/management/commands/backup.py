from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from games.history.console import ConsoleCommand
from zhaniao.backups import making, shelf
from zhaniao.management.refusals import refusing_clearly


class Command(ConsoleCommand):
    help = "Back up the database and the secret key, and print the file's path. The site may run."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("folder", nargs="?", type=Path, help="default: the site's backups")

    def handle(self, *args: Any, folder: Path | None, **options: Any) -> None:
        with refusing_clearly():
            self.stdout.write(str(making.make(shelf.MANUAL, folder)))
