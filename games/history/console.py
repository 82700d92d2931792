"""What the commands that print for people share."""

import errno
import locale
import os
import sys
from argparse import ArgumentParser
from io import TextIOWrapper
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand
from django.utils import translation


def console_language(chosen: str | None = None) -> translation.override:
    """Chinese on a Chinese system. Elsewhere the terminal may have no font for it."""
    chinese = (locale.getlocale()[0] or "").startswith(("zh", "Chinese"))
    return translation.override(chosen or ("zh-hans" if chinese else "en"))


class ConsoleCommand(BaseCommand):
    """Needs no database, speaks the console's language, and ends quietly when its reader does."""

    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--language", choices=dict(settings.LANGUAGES), help="default: the system's"
        )

    def execute(self, *args: Any, **options: Any) -> None:
        with console_language(options["language"]):
            super().execute(*args, **options)

    def run_from_argv(self, argv: list[str]) -> None:
        if isinstance(sys.stdout, TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
        try:
            super().run_from_argv(argv)
        except KeyboardInterrupt:
            sys.exit(130)
        except OSError as error:
            # Python flushes once more as it exits, which would fail again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            closed_pipe = error.errno in {errno.EPIPE, errno.EINVAL}  # the latter on Windows
            sys.exit(1 if closed_pipe else str(error))
