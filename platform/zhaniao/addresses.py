"""Where the site can be reached."""

import re
import socket
import unicodedata
from ipaddress import ip_address
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

DEFAULT_PORTS = {"http": 80, "https": 443}
HOST = re.compile(r"[a-z0-9-]+(\.[a-z0-9-]+)*|[0-9a-f]*:[0-9a-f:]+")


def origin(scheme: str, host: str, port: int | None = None) -> str:
    """An address as browsers write it in the Origin header."""
    url = f"{scheme}://[{host}]" if ":" in host else f"{scheme}://{host}"
    return url if port in (None, DEFAULT_PORTS[scheme]) else f"{url}:{port}"


def parse_site_url(text: str) -> str:
    """The origin that SITE_URL names, or "" when it is blank."""
    if not text.strip():
        return ""
    try:
        url = urlsplit(unicodedata.normalize("NFKC", text).strip().rstrip("/"))
        host = (url.hostname or "").encode("idna").decode()
        extras = url.username or url.path or url.query or url.fragment
        if url.scheme in DEFAULT_PORTS and HOST.fullmatch(host) and not extras:
            return origin(url.scheme, host, url.port)
    except ValueError:
        pass
    raise ImproperlyConfigured(
        f"SITE_URL must look like https://mahjong.example, with no path, but it is {text!r}."
    )


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def lan_address() -> str | None:
    """This machine's address on its network, or None when it is on none."""
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        try:
            # Connecting a UDP socket sends nothing: it only asks which route would be taken.
            probe.connect(("192.0.2.1", 9))
        except OSError:
            return None
        return str(probe.getsockname()[0])
