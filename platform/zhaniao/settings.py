"""Django's settings. docs/operating.md lists the environment variables that they read."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.http.request import split_domain_port
from django.utils.functional import SimpleLazyObject
from platformdirs import user_data_path

from zhaniao import data, logs, variables
from zhaniao.addresses import is_loopback, parse_site_url
from zhaniao.mail import mail_settings
from zhaniao.postgres import parse_database_url
from zhaniao.redis import parse_redis_url, redis_settings

PACKAGE_DIR = Path(__file__).resolve().parent
# The wheel carries templates/ and static/ inside the package; a checkout has them at its root.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parents[1]

DATA_DIR = (
    Path(os.environ.get("ZHANIAO_DATA_DIR") or user_data_path("zhaniao", appauthor=False))
    .expanduser()
    .absolute()
)
LISTEN_HOST = os.environ.get("ZHANIAO_HOST", "").strip().strip("[]").lower() or "127.0.0.1"
SITE_URL = parse_site_url(os.environ.get("SITE_URL", ""))
HTTPS = SITE_URL.startswith("https:")
PROXIES = variables.networks("ZHANIAO_PROXIES", default="127.0.0.0/8 ::1" if SITE_URL else "")

# Applications

INSTALLED_APPS = [
    "zhaniao",
    "accounts",
    "accounts.door",
    "accounts.notices",
    "accounts.sanctions",
    "games.history",
    "games.history.audit",
    "accounts.wallets",
    "games.tables",
    "games.rooms",
    "games.rooms.friends",
    "games.moderation.apps.ModerationConfig",
    "allauth",
    "allauth.account",
    "games.moderation.apps.StaffAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "zhaniao.apps.StaticConfig",
    "django_htmx",
    "django_otp",
    "django_otp.plugins.otp_static",
    "django_otp.plugins.otp_totp",
    "drf_spectacular",
    "rest_framework",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "zhaniao.middleware.ContentSecurityPolicyMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "zhaniao.api.middleware.ApiMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.middleware.PlayerMiddleware",
    "accounts.browsers.BrowserMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "accounts.limits.RateLimitMiddleware",
    "accounts.sanctions.middleware.ShutOutMiddleware",
    "accounts.door.middleware.DoorMiddleware",
]
ROOT_URLCONF = "zhaniao.urls"
ASGI_APPLICATION = "zhaniao.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]

# Storage

DATABASES: dict[str, dict[str, Any]] = {
    "default": {
        "ENGINE": "zhaniao.sqlite",
        "NAME": DATA_DIR / data.DATABASE,
        "CONN_MAX_AGE": None,  # a new connection parses the whole schema
        "OPTIONS": {
            "init_command": "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL",
            "timeout": 20,
        },
    },
}
if DATABASE_URL := variables.text("DATABASE_URL"):
    DATABASES["default"] = parse_database_url(DATABASE_URL)
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 10_000},
    },
}
STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "collected-static"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "zhaniao.storage.StaticStorage"},
}

# Celery

CELERY_BROKER_URL = "memory://localhost/"
CELERY_BROKER_TRANSPORT_OPTIONS = {"polling_interval": 0.02}
CELERY_TASK_IGNORE_RESULT = True
CELERY_BEAT_SCHEDULE: dict[str, dict[str, Any]] = {
    "accounts": {"task": "accounts.tasks.clear_expired", "schedule": 60 * 60},
    "audit": {"task": "games.history.audit.tasks.audit_daily", "schedule": 10 * 60},
    "rooms": {"task": "games.rooms.tasks.sweep", "schedule": 1, "options": {"expires": 5}},
    "friends": {
        "task": "games.rooms.friends.tasks.sweep",
        "schedule": 2,
        "options": {"expires": 5},
    },
    "chat": {"task": "games.tables.tasks.forget_old_chat", "schedule": 60 * 60},
    "flags": {"task": "games.moderation.tasks.flag_pairs", "schedule": 15 * 60},
    "takings": {"task": "games.moderation.tasks.add_up_takings", "schedule": 60},
    "room-codes": {"task": "games.rooms.friends.tasks.free_old_codes", "schedule": 60 * 60},
}

# Several servers

if REDIS_URL := parse_redis_url(variables.text("REDIS_URL"), DATABASE_URL):
    globals().update(redis_settings(REDIS_URL))

# Tables

TABLE_PACE = variables.number("ZHANIAO_PACE", default=1)

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
    {"NAME": "accounts.passwords.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "accounts.passwords.NumericPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
SESSION_ENGINE = "accounts.sessions"
PASSWORD_RESET_TIMEOUT = 24 * 60 * 60
AUTHENTICATION_BACKENDS = ["accounts.backends.Backend"]

OTP_TOTP_ISSUER = "Zhaniao"

ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_AUTHENTICATED_LOGIN_REDIRECTS = False  # a guest is logged in, and may yet sign up
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_PASSWORD_RESET_TOKEN_GENERATOR = "accounts.resets.ResetTokens"  # noqa: S105
ACCOUNT_PRESERVE_USERNAME_CASING = False
ACCOUNT_PREVENT_ENUMERATION = False  # without verification, signing up reveals as much
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "password2*", "email"]
# Limits by address are in accounts.limits: allauth's own would shut out a club.
ACCOUNT_RATE_LIMITS = {
    "login_failed": "10/5m/key",
    **dict.fromkeys(
        ["change_password", "login", "reset_password", "reset_password_from_key", "signup"]
    ),
}

MAILERS: dict[str, Any] = {}  # empty while the site sends no mail
globals().update(mail_settings(os.environ.get("EMAIL_URL", ""), SITE_URL))
SILENCED_SYSTEM_CHECKS = ["mail.W001"]  # a site need not send mail

# The API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "accounts.api.authentication.TokenAuthentication",
        "accounts.api.authentication.SessionAuthentication",
    ],
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_PAGINATION_CLASS": "accounts.api.paging.NewestFirst",
    "DEFAULT_PARSER_CLASSES": ["accounts.api.parsing.JSONParser"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "DEFAULT_THROTTLE_CLASSES": ["accounts.api.throttling.Throttle"],
    "EXCEPTION_HANDLER": "accounts.api.errors.handle",
    "NON_FIELD_ERRORS_KEY": "__all__",  # as in Django
    "URL_FORMAT_OVERRIDE": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Zhaniao API",
    "DESCRIPTION": "Make a token at [/me/tokens/](/me/tokens/), or log in to try these here.",
    "VERSION": "1",
    "COMPONENT_SPLIT_REQUEST": True,
    "POSTPROCESSING_HOOKS": ["zhaniao.api.schema.add_errors"],
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SORT_OPERATIONS": False,
}

# Security

DEBUG = False
# Lazy, so that commands which sign nothing need no data folder.
SECRET_KEY = variables.secret("ZHANIAO_SECRET_KEY") or SimpleLazyObject(
    lambda: data.secret_key(DATA_DIR)
)

# A foreign name that leads to loopback is DNS rebinding. On an open network the names that
# phones use for this machine cannot be known.
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", LISTEN_HOST]
if SITE_URL:
    ALLOWED_HOSTS.append(split_domain_port(urlsplit(SITE_URL).netloc)[0])
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
if not (HTTPS or is_loopback(LISTEN_HOST)):
    ALLOWED_HOSTS = ["*"]

if HTTPS:
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(SITE_URL).netloc
    SECURE_REDIRECT_EXEMPT = [r"^(healthz|readyz)$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # HSTS for subdomains and preloading would bind the operator's other sites too.
    SILENCED_SYSTEM_CHECKS += ["security.W005", "security.W021"]
else:
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # browsers reject it over plain HTTP

DATA_UPLOAD_MAX_MEMORY_SIZE = 1024 * 1024
WEBSOCKET_MAX_MESSAGE_SIZE = 4 * 1024

# Language and time

LANGUAGE_CODE = "zh-hans"
LANGUAGES = [("zh-hans", "简体中文"), ("en", "English")]
LANGUAGE_COOKIE_AGE = SESSION_COOKIE_AGE
LANGUAGE_COOKIE_SAMESITE = "Lax"
TIME_ZONE = CELERY_TIMEZONE = "Asia/Shanghai"

# Watching over it

LOGGING = logs.logging_settings(variables.choice("ZHANIAO_LOG_FORMAT", ["text", "json"]))
if METRICS_ADDRESS := variables.address("ZHANIAO_METRICS"):
    MIDDLEWARE.insert(0, "zhaniao.metrics.requests.measure")
