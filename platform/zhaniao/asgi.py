"""The ASGI application, and what happens when its server starts and stops."""

import os
from importlib.resources import files
from typing import Any

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "zhaniao.settings")
django.setup(set_prefix=False)  # loads the models, which the imports below need

from channels.routing import ProtocolTypeRouter, URLRouter
from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.urls import re_path
from servestatic import ServeStaticASGI

from games.tables.consumers import TableConsumer
from games.tables.floor import floor
from games.tables.urls import socket_urlpatterns
from zhaniao.guards import ByCookie, ByToken, KnownHost, LocalProxy, SameOrigin
from zhaniao.pages import Pages

socket_routes: list[Any] = [
    *socket_urlpatterns,
    # Last, so that any other path is refused.
    re_path("", WebsocketDenier.as_asgi()),  # type: ignore[arg-type]
]
files_and_pages = ServeStaticASGI(
    Pages(),
    root=settings.STATIC_ROOT,
    prefix=settings.STATIC_URL,
    immutable_file_test=r"\.[0-9a-f]{12}\.\w+$",
    max_age=0,
    allow_all_origins=False,
)
# Served from where it is installed: collecting its megabytes would slow every start.
files_and_pages.add_files(
    files("drf_spectacular_sidecar") / "static/drf_spectacular_sidecar/swagger-ui-dist",
    prefix=f"{settings.STATIC_URL}swagger-ui/",
)
router = URLRouter(socket_routes)
sockets = KnownHost(ByToken(router, otherwise=SameOrigin(ByCookie(router))))
application = LocalProxy(ProtocolTypeRouter({"http": files_and_pages, "websocket": sockets}))


async def startup() -> None:
    """Awaited on the server's loop, before the first connection and the first task."""
    await floor.open(TableConsumer.as_asgi())


async def shutdown() -> None:
    """Awaited on the server's loop, after the last task and before the sockets close."""
    await floor.close()
