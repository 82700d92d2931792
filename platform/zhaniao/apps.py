from importlib import import_module

from django.apps import AppConfig
from django.contrib.staticfiles import apps as staticfiles


class ZhaniaoConfig(AppConfig):
    name = "zhaniao"
    default = True

    def ready(self) -> None:
        # Shared tasks bind to the Celery app, so it must exist before one is sent.
        import_module("zhaniao.celery")


class StaticConfig(staticfiles.StaticFilesConfig):
    # Every start collects and compresses the files, and no page uses the REST framework's.
    ignore_patterns = [*staticfiles.StaticFilesConfig.ignore_patterns, "rest_framework"]
