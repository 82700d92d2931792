"""The log shows faults, not visitors' mistakes: as lines for people, or as JSON for programs."""

import logging
import re
from typing import Any

CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
FORMATTERS: dict[str, dict[str, Any]] = {
    "text": {
        "()": "zhaniao.logs.TextFormatter",
        "fmt": "%(asctime)s %(levelname)s %(name)s: %(message)s",
    },
    "json": {
        "()": "pythonjsonlogger.json.JsonFormatter",
        "fmt": ["levelname", "name", "message", "process"],
        "rename_fields": {"levelname": "level", "name": "logger", "exc_info": "traceback"},
        "timestamp": "time",
    },
}


class TextFormatter(logging.Formatter):
    """What a visitor typed can neither steer the terminal nor pass for an entry of its own."""

    def format(self, record: logging.LogRecord) -> str:
        entry = CONTROLS.sub(lambda found: ascii(found[0])[1:-1], super().format(record))
        return entry.replace("\n", "\n  ")


def logging_settings(style: str) -> dict[str, Any]:
    logging.captureWarnings(capture=True)
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {style: FORMATTERS[style]},
        "handlers": {"console": {"class": "logging.StreamHandler", "formatter": style}},
        "root": {"handlers": ["console"], "level": "WARNING"},
        "loggers": {
            "django": {"level": "ERROR"},
            "django.security.DisallowedHost": {"level": "CRITICAL"},
        },
    }
