from ipaddress import ip_address
from typing import Literal, NamedTuple
from urllib.parse import urlsplit

from django import template
from django.conf import settings
from django.http import HttpRequest

from zhaniao.addresses import is_loopback, lan_address, origin

register = template.Library()


class SharedLink(NamedTuple):
    url: str
    reach: Literal["anywhere", "this_network", "this_machine"]


@register.simple_tag
def shared_link(request: HttpRequest, path: str) -> SharedLink:
    """A link to send to other people, and from where they can open it."""
    site = settings.SITE_URL or _network_origin(request)
    host = urlsplit(site).hostname or ""
    if is_loopback(host):
        return SharedLink(site + path, "this_machine")
    return SharedLink(site + path, "this_network" if _is_private(host) else "anywhere")


def _network_origin(request: HttpRequest) -> str:
    """The address that the visitor used, unless that works only on this machine."""
    used = urlsplit(request.build_absolute_uri("/"))
    listens_widely = not is_loopback(settings.LISTEN_HOST)
    if listens_widely and is_loopback(used.hostname or "") and (address := lan_address()):
        return origin("http", address, used.port)
    return f"{used.scheme}://{used.netloc}"


def _is_private(host: str) -> bool:
    try:
        return not ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith((".local", ".lan", ".home.arpa"))
