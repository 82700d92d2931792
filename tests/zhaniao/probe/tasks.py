"""Imported by the worker's autodiscovery, when the server is built and has not yet started."""

import os
import sys
import threading

from celery import shared_task
from channels.generic.websocket import AsyncWebsocketConsumer
from django.urls import path

from accounts.models import User
from zhaniao import asgi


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


async def startup():
    say("startup")
    if os.environ.get("PROBE_BROKEN_STARTUP"):
        raise RuntimeError("broken startup")


async def shutdown():
    say("shutdown")


asgi.startup, asgi.shutdown = startup, shutdown
asgi.socket_routes.insert(0, path("echo", Echo.as_asgi()))
