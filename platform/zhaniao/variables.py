"""The environment variables that hold a single value."""

import math
import os
from contextlib import suppress

from django.core.exceptions import ImproperlyConfigured

SHORTEST_KEY = 50  # as Django's deployment check demands


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def number(name: str, default: float) -> float:
    with suppress(ValueError):
        if 0 <= (value := float(text(name) or default)) < math.inf:
            return value
    raise ImproperlyConfigured(f"{name} must be a number, 0 or more, but it is {text(name)!r}.")


def secret(name: str) -> str:
    if 0 < len(text(name)) < SHORTEST_KEY:
        raise ImproperlyConfigured(f"{name} must have at least {SHORTEST_KEY} characters.")
    return text(name)
