"""The site with its journal write taken out, to show that the chaos run would notice."""

import django

from zhaniao import cli


def main() -> None:
    set_up = django.setup

    def set_up_and_break(*args: object, **kwargs: object) -> None:
        set_up(*args, **kwargs)
        from games.tables import journal  # noqa: PLC0415

        commit = journal.commit
        journal.commit = lambda pages: commit([page._replace(moves=()) for page in pages])
        django.setup = set_up

    django.setup = set_up_and_break
    cli.main()


if __name__ == "__main__":
    main()
