from typing import Any

from django.core.management.commands import migrate

from zhaniao.postgres.locks import long_job


class Command(migrate.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        with long_job():
            super().handle(*args, **options)
