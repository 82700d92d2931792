"""The mail server that EMAIL_URL names."""

from typing import Any
from urllib.parse import parse_qs, unquote, urlsplit

from django.core.exceptions import ImproperlyConfigured

DEFAULT_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}
# The address is not repeated, since it holds a password.
MALFORMED = "EMAIL_URL must look like smtp+ssl://USER:PASSWORD@smtp.example, or smtp+tls, or smtp."


def mail_settings(text: str, site_url: str) -> dict[str, Any]:
    """Django's settings for mail. `EMAIL_HOST` is empty when the site sends none."""
    if not text.strip():
        return {"EMAIL_HOST": ""}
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
    return {
        "EMAIL_HOST": url.hostname,
        "EMAIL_PORT": port or DEFAULT_PORTS[url.scheme],
        "EMAIL_HOST_USER": user,
        "EMAIL_HOST_PASSWORD": unquote(url.password or ""),
        "EMAIL_USE_TLS": url.scheme == "smtp+tls",
        "EMAIL_USE_SSL": url.scheme == "smtp+ssl",
        "EMAIL_TIMEOUT": 15,
        "DEFAULT_FROM_EMAIL": parse_qs(url.query).get("from", [sender])[0],
    }
