from importlib import import_module

from django.apps import AppConfig


class ZhaniaoConfig(AppConfig):
    name = "zhaniao"

    def ready(self) -> None:
        # Shared tasks bind to the Celery app, so it must exist before one is sent.
        import_module("zhaniao.celery")
