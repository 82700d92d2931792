"""Imported by the worker's autodiscovery, when the server is built and has not yet started."""

import os
import sys
import threading

from celery import shared_task
from channels.generic.websocket import AsyncWebsocketConsumer
from django.urls import path

from accounts.downloads import download
from accounts.models import User
from zhaniao import asgi, urls


def say(line):
    sys.stdout.write(f"{line}\n")
    sys.stdout.flush()


@shared_task(bind=True)
def report(task):
    thread = threading.current_thread().name
    say(f"task: thread={thread} eager={task.request.is_eager} users={User.objects.count()}")


class Echo(AsyncWebsocketConsumer):
    async def receive(self, text_data):
        await self.send(f"{self.scope['user']} at {self.scope['client'][0]}: {text_data}")


def long_download(request):
    """64 MiB, and a word for each MiB that the server takes."""
    if daphne := sys.modules.get("zhaniao.server"):
        daphne.STALLED_SECONDS = float(request.GET.get("patience", 60))

    def rows():
        for row in range(64 * 1024):
            if not row % 1024:
                say(f"written {row // 1024} MiB")
            yield "x" * 1024

    return download(rows(), "long.txt", "text/plain")


async def startup():
    say("startup")
    if os.environ.get("PROBE_BROKEN_STARTUP"):
        raise RuntimeError("broken startup")


async def shutdown():
    say("shutdown")


asgi.startup, asgi.shutdown = startup, shutdown
asgi.socket_routes.insert(0, path("echo", Echo.as_asgi()))
urls.urlpatterns.insert(0, path("long-download", long_download))
