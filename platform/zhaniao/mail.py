"""The mail server that EMAIL_URL names."""

from typing import Any
from urllib.parse import parse_qs, unquote, urlsplit

import django
from django.core.exceptions import ImproperlyConfigured

SMTP = "django.core.mail.backends.smtp.EmailBackend"
DEFAULT_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}
# The address is not repeated, since it holds a password.
MALFORMED = "EMAIL_URL must look like smtp+ssl://USER:PASSWORD@smtp.example, or smtp+tls, or smtp."


def mail_settings(text: str, site_url: str) -> dict[str, Any]:
    """Django's settings for mail."""
    if not text.strip():
        return {}
    try:
        url = urlsplit(text.strip())
        port = url.port
    except ValueError:
        raise ImproperlyConfigured(MALFORMED) from None
    if url.scheme not in DEFAULT_PORTS or not url.hostname or url.path.strip("/") or url.fragment:
        raise ImproperlyConfigured(MALFORMED)
    if not site_url:
        raise ImproperlyConfigured("EMAIL_URL needs SITE_URL, the address for links in mail.")
    user = unquote(url.username or "")
    sender = user if "@" in user else f"zhaniao@{urlsplit(site_url).hostname}"
    options = {
        "host": url.hostname,
        "port": port or DEFAULT_PORTS[url.scheme],
        "username": user,
        "password": unquote(url.password or ""),
        "use_tls": url.scheme == "smtp+tls",
        "use_ssl": url.scheme == "smtp+ssl",
        "timeout": 15,
    }
    found = {
        "MAILERS": {"default": {"BACKEND": SMTP, "OPTIONS": options}},
        "DEFAULT_FROM_EMAIL": parse_qs(url.query).get("from", [sender])[0],
    }
    return found if django.VERSION >= (6, 1) else found | _before_mailers(options)


def _before_mailers(options: dict[str, Any]) -> dict[str, Any]:
    names = {"username": "host_user", "password": "host_password"}
    found = {f"EMAIL_{names.get(name, name).upper()}": value for name, value in options.items()}
    return found | {"EMAIL_BACKEND": SMTP}
