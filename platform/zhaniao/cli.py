"""The `zhaniao` command: Django's command line, plus the options that shape the settings."""

import gc
import os
import sys
from argparse import ArgumentParser

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    # Python's default of 700 has the collector go through the modules again and again as they load.
    gc.set_threshold(50_000)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "zhaniao.settings")
    arguments = _move_to_environment("--data-dir", "ZHANIAO_DATA_DIR", sys.argv[1:])
    if arguments[:1] == ["serve"]:
        arguments = _move_to_environment("--host", "ZHANIAO_HOST", arguments)
    try:
        settings.INSTALLED_APPS  # noqa: B018 (the first access loads the settings)
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    execute_from_command_line([sys.argv[0], *arguments])


def _move_to_environment(option: str, variable: str, arguments: list[str]) -> list[str]:
    """Settings load before a command reads its options, so these reach them as variables."""
    parser = ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument(option, dest="value", metavar=variable)
    found, rest = parser.parse_known_args(arguments)
    if found.value is not None:
        os.environ[variable] = found.value
    return rest
