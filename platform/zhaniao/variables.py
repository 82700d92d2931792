"""The environment variables that hold a plain value."""

import math
import os
import unicodedata
from contextlib import suppress
from ipaddress import IPv4Network, IPv6Network, ip_network
from urllib.parse import urlsplit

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


def choice(name: str, choices: list[str]) -> str:
    """The first is the default."""
    if (chosen := _typed(name) or choices[0]) not in choices:
        raise ImproperlyConfigured(f"{name} must be {' or '.join(choices)}, but it is {chosen!r}.")
    return chosen


def networks(name: str, default: str) -> list[IPv4Network | IPv6Network]:
    parts = (_typed(name) or default).replace(",", " ").split()
    try:
        return [ip_network(part, strict=False) for part in parts]
    except ValueError as error:
        raise ImproperlyConfigured(f"{name} must list addresses or networks: {error}.") from None


def address(name: str) -> tuple[str, int] | None:
    """From HOST:PORT, or from a port alone, which is then on loopback."""
    if not (typed := _typed(name)):
        return None
    with suppress(ValueError):
        url = urlsplit(f"//{typed}" if ":" in typed else f"//:{typed}")
        if url.port:
            return url.hostname or "127.0.0.1", url.port
    raise ImproperlyConfigured(f"{name} must be PORT or HOST:PORT, but it is {typed!r}.")


def _typed(name: str) -> str:
    return unicodedata.normalize("NFKC", text(name)).lower()
