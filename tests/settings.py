"""The site's own settings, on a throw-away data folder."""

import atexit
import os
import shutil
import tempfile

os.environ["ZHANIAO_DATA_DIR"] = tempfile.mkdtemp(prefix="zhaniao-tests-")
atexit.register(shutil.rmtree, os.environ["ZHANIAO_DATA_DIR"], ignore_errors=True)
for name in ("DATABASE_URL", "EMAIL_URL", "REDIS_URL", "SITE_URL", "ZHANIAO_HOST"):
    os.environ.pop(name, None)

from zhaniao.postgres import parse_database_url  # noqa: E402
from zhaniao.settings import *  # noqa: E402, F403
from zhaniao.settings import DATA_DIR, DATABASES, STATIC_ROOT, STORAGES  # noqa: E402

if url := os.environ.get("TEST_DATABASE_URL"):  # set by `make test-postgres`
    DATABASES["default"] = parse_database_url(url)
    del DATABASES["default"]["OPTIONS"]["options"]  # a whole test is one transaction
else:
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}  # threads share a file
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

# Only `serve` collects the static files.
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
STATIC_ROOT.mkdir()
