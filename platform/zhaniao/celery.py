"""The Celery app. It finds tasks in each application's `tasks` module."""

import os

from celery import Celery
from django.conf import settings
from django.utils.module_loading import import_string

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "zhaniao.settings")

# Without Redis, its client is never imported.
app_class = import_string("zhaniao.redis.tasks.RedisCelery") if settings.REDIS_URL else Celery
app: Celery = app_class("zhaniao")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.set_default()  # for every thread, not only this one
