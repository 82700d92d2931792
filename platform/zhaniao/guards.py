"""ASGI middleware that decides how far to believe a connection."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from ipaddress import ip_address
from typing import Any

from channels.db import database_sync_to_async
from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.contrib import auth
from django.core.handlers.asgi import ASGIRequest
from django.http.request import split_domain_port, validate_host

from accounts import tokens
from accounts.sessions import SessionStore

Application = Callable[..., Any]


def header(scope: Any, name: bytes) -> str:
    return ",".join(value.decode("latin-1") for key, value in scope["headers"] if key == name)


def _is_proxy(host: str) -> bool:
    address = ip_address(host.removeprefix("::ffff:") if "." in host else host)  # IPv4 within IPv6
    return any(address in network for network in settings.PROXIES)


@dataclass
class LocalProxy:
    """A connection from one of the site's own proxies is made on a visitor's behalf."""

    inner: Application

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if settings.PROXIES and scope.get("client") and _is_proxy(scope["client"][0]):
            scope = dict(scope)
            if settings.HTTPS and scope["type"] == "http":
                scope["scheme"] = "https"  # unless X-Forwarded-Proto tells Django otherwise
            # The proxy writes the last address. The visitor may have made up the others.
            visitor = header(scope, b"x-forwarded-for").rpartition(",")[2].strip()
            with suppress(ValueError):
                scope["client"] = (str(ip_address(visitor)), 0)
        await self.inner(scope, receive, send)


@dataclass
class KnownHost:
    """Sockets answer to the same names as pages."""

    inner: Application

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        host, _port = split_domain_port(header(scope, b"host"))
        is_known = validate_host(host, settings.ALLOWED_HOSTS)
        await (self.inner if is_known else WebsocketDenier.as_asgi())(scope, receive, send)


@dataclass
class ByToken:
    """No page can make a browser send a token, so its Origin is moot. Its cookies are unread."""

    inner: Application
    otherwise: Application

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if (secret := tokens.secret_in(header(scope, b"authorization"))) is None:
            await self.otherwise(scope, receive, send)
        elif token := await database_sync_to_async(tokens.find)(secret):
            await self.inner({**scope, "user": token.user, "token": token}, receive, send)
        else:
            await WebsocketDenier.as_asgi()(scope, receive, send)


@dataclass
class ByCookie:
    """As Channels' `AuthMiddlewareStack`, which would also wrap every message that is sent."""

    inner: Application

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        await self.inner(scope | await self._identify(scope), receive, send)

    @staticmethod
    @database_sync_to_async
    def _identify(scope: Any) -> dict[str, Any]:
        handshake = ASGIRequest({**scope, "method": "GET"}, BytesIO())
        handshake.session = SessionStore(handshake.COOKIES.get(settings.SESSION_COOKIE_NAME))
        return {"user": auth.get_user(handshake), "session_key": handshake.session.session_key}


@dataclass
class SameOrigin:
    """Only the site's own pages may open a socket with a visitor's cookies."""

    inner: Application

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        application = self.inner if self._allows(scope) else WebsocketDenier.as_asgi()
        await application(scope, receive, send)

    @staticmethod
    def _allows(scope: Any) -> bool:
        host, origin = header(scope, b"host").lower(), header(scope, b"origin").lower()
        if not origin:
            return not header(scope, b"cookie")
        return origin in (f"http://{host}", f"https://{host}", settings.SITE_URL)
