"""The site's own settings, on a throw-away data folder."""

import atexit
import os
import shutil
import tempfile

os.environ["ZHANIAO_DATA_DIR"] = tempfile.mkdtemp(prefix="zhaniao-tests-")
atexit.register(shutil.rmtree, os.environ["ZHANIAO_DATA_DIR"], ignore_errors=True)
os.environ.pop("DATABASE_URL", None)
os.environ.pop("EMAIL_URL", None)
os.environ.pop("SITE_URL", None)
os.environ.pop("ZHANIAO_HOST", None)

from zhaniao.postgres import parse_database_url  # noqa: E402
from zhaniao.settings import *  # noqa: E402, F403
from zhaniao.settings import DATA_DIR, DATABASES, STATIC_ROOT, STORAGES  # noqa: E402

if url := os.environ.get("TEST_DATABASE_URL"):  # set by `make test-postgres`
    DATABASES["default"] = parse_database_url(url)
else:
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}  # threads share a file
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

# Only `serve` collects the static files.
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
STATIC_ROOT.mkdir()
