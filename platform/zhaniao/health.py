"""Whether the parts that a server depends on answer it."""

from django.conf import settings
from django.db import Error, connection


def parts() -> dict[str, bool]:
    found = {"database": database_answers()}
    if settings.REDIS_URL:
        from zhaniao.redis.client import answers  # noqa: PLC0415 (a lone server saves the memory)

        found["redis"] = answers()
    return found


def database_answers() -> bool:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error:
        return False
    return True
