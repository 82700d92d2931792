"""Running the `zhaniao` command with something in it changed."""

from collections.abc import Callable

import django

from zhaniao import cli


def run_altered(alter: Callable[[], None]) -> None:
    """`alter` may import models, which cannot be done until the command has set Django up."""
    set_up = django.setup

    def set_up_and_alter(*args: object, **kwargs: object) -> None:
        set_up(*args, **kwargs)
        django.setup = set_up
        alter()

    django.setup = set_up_and_alter
    cli.main()
