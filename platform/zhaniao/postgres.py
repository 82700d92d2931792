"""From DATABASE_URL to Django's settings."""

from contextlib import suppress
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from environ import Env

# Each request has a thread of its own, so without a pool a crowd would use up the connections.
POOL = {"min_size": 2, "max_size": 20, "timeout": 20}


def parse_database_url(url: str) -> dict[str, Any]:
    if url.startswith(("postgres://", "postgresql://")):
        with suppress(ValueError):  # whose message could quote the password
            database: dict[str, Any] = Env.db_url_config(url)
            database["OPTIONS"] = {"pool": POOL, **database.get("OPTIONS", {})}
            if database["NAME"]:
                return database | {"CONN_HEALTH_CHECKS": True}
    raise ImproperlyConfigured("DATABASE_URL must look like postgres://USER:PASSWORD@HOST/NAME")
