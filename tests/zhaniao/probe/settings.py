import os

from zhaniao.settings import *  # noqa: F403
from zhaniao.settings import INSTALLED_APPS, STATICFILES_DIRS

INSTALLED_APPS += ["tests.zhaniao.probe"]
STATICFILES_DIRS += filter(None, [os.environ.get("PROBE_STATIC")])
CELERY_BEAT_SCHEDULE = {"probe": {"task": "tests.zhaniao.probe.tasks.report", "schedule": 0.2}}
