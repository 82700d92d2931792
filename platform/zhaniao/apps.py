from importlib import import_module

from django.apps import AppConfig
from django.conf import settings
from django.contrib.staticfiles import apps as staticfiles


class ZhaniaoConfig(AppConfig):
    name = "zhaniao"
    default = True

    def ready(self) -> None:
        # Shared tasks bind to the Celery app, so it must exist before one is sent.
        import_module("zhaniao.celery")
        if settings.REDIS_URL:
            import_module("zhaniao.redis.wakeups").connect()


class StaticConfig(staticfiles.StaticFilesConfig):
    # Every start collects and compresses the files, and no page uses the REST framework's.
    ignore_patterns = [*staticfiles.StaticFilesConfig.ignore_patterns, "rest_framework"]
