"""From REDIS_URL to the settings of Celery and the cache. Redis holds nothing that must last."""

import re
import ssl
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

SCHEMES = ("redis://", "rediss://")
PATH = re.compile(r"/?[0-9]*")
TIMEOUTS = {"socket_connect_timeout": 0.5, "socket_timeout": 0.5}


def parse_redis_url(text: str, database_url: str) -> str:
    """The address that REDIS_URL names, or "" when it is blank."""
    if not text:
        return ""
    if not database_url:
        raise ImproperlyConfigured("REDIS_URL needs DATABASE_URL: servers cannot share SQLite.")
    with suppress(ValueError):  # whose message could quote the password
        url = urlsplit(text)
        if text.startswith(SCHEMES) and url.hostname and url.port != 0 and PATH.fullmatch(url.path):
            return text
    raise ImproperlyConfigured("REDIS_URL must look like redis://:PASSWORD@HOST:6379/0, or rediss.")


def redis_settings(url: str) -> dict[str, Any]:
    verified = {"ssl_cert_reqs": ssl.CERT_REQUIRED}  # Celery's default is to believe anybody
    return {
        "CACHES": {"default": {"BACKEND": "zhaniao.redis.cache.SharedCache", "LOCATION": url}},
        "CELERY_BROKER_URL": url,
        "CELERY_BROKER_USE_SSL": verified if url.startswith("rediss:") else None,
        # A message that is lost is never sent again: beat's sweeps find its work from the rows.
        "CELERY_BROKER_TRANSPORT_OPTIONS": {
            **TIMEOUTS,
            "socket_keepalive": True,
            "max_retries": 0,
            "ack_emulation": False,
        },
        "CELERY_TASK_PUBLISH_RETRY": False,
        "CELERY_BROKER_CHANNEL_ERROR_RETRY": True,
        "CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS": True,
        "CELERY_WORKER_ENABLE_REMOTE_CONTROL": False,
    }
