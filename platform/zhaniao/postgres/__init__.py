"""From DATABASE_URL to Django's settings."""

from contextlib import suppress
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from environ import Env

# Each download has a thread of its own, so without a pool a crowd would use up the connections.
# The pool's retries would back off for minutes. It gives up early, and the next caller tries anew.
POOL = {"min_size": 2, "max_size": 20, "timeout": 3, "reconnect_timeout": 2}
# A machine that vanishes closes no connection, so each side probes the other.
CLIENT = {
    "connect_timeout": 2,
    "keepalives_idle": 2,
    "keepalives_interval": 1,
    "keepalives_count": 3,
    "tcp_user_timeout": 5000,
}
SERVER = {
    "idle_in_transaction_session_timeout": "5s",  # a frozen process must let go of its locks
    "tcp_user_timeout": "5s",  # and so must one that froze while it was being sent rows
    "tcp_keepalives_idle": 5,
    "tcp_keepalives_interval": 2,
    "tcp_keepalives_count": 3,
}


def parse_database_url(url: str) -> dict[str, Any]:
    if url.startswith(("postgres://", "postgresql://")):
        with suppress(ValueError):  # whose message could quote the password
            database: dict[str, Any] = Env.db_url_config(url, engine="zhaniao.postgres")
            options = {"pool": POOL, **CLIENT, **database.get("OPTIONS", {})}
            ours = " ".join(f"-c {name}={value}" for name, value in SERVER.items())
            options["options"] = f"{ours} {options.get('options', '')}".strip()
            if database["NAME"]:
                return database | {"OPTIONS": options}
    raise ImproperlyConfigured("DATABASE_URL must look like postgres://USER:PASSWORD@HOST/NAME")
