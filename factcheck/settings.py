"""Settings. Everything an operator may change is an environment variable, `FACTCHECK_…`."""

import gc
import logging
from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit

import django_stubs_ext
from csp.constants import NONE, SELF

from factcheck.environment import as_database, as_log_level, as_time_zone, listed, parsed, text
from factcheck.home import generated_key, make_home
from verification.engine import languages

django_stubs_ext.monkeypatch()
# At Python's own threshold, a fifth of a command's start goes on looking for garbage.
gc.set_threshold(10_000)

# The desk

HOME = make_home(text("HOME"))
PUBLIC_URL = text("URL").rstrip("/")
PROVIDERS = listed("PROVIDERS")  # when empty, the admin chooses: see `Desk.provider_names`
# Their readers are fetched and loaded at the start. Any other language waits for its first claim.
CLAIM_LANGUAGES = listed("LANGUAGES") or ["en"]
SEARXNG_URL = text("SEARXNG_URL")
ALLOW_NETWORKS = listed("ALLOW_NETWORKS")
WORKER_THREADS = parsed("WORKER_THREADS", int, 4, "a number")
LOG_LEVEL = parsed("LOG_LEVEL", as_log_level, logging.WARNING, "info or warning")

# Django

# A wheel holds templates, static files and translations inside this package; a checkout, beside it.
_package = Path(__file__).resolve().parent
ASSETS = _package if (_package / "templates").is_dir() else _package.parent

INSTALLED_APPS = [
    "factcheck",
    "verification.accounts",
    "verification.receipts",
    "verification.audit",
    "verification.registry",
    "verification.library",
    "verification.flags",
    "verification.checks",
    "verification.review",
    "verification.sharing",
    "verification.notices",
    "verification.console",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_htmx",
    "ninja",
]
MIDDLEWARE = [
    "factcheck.health.answer_health",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "factcheck.logs.log_requests",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "verification.accounts.access.SignInRequired",
    "django.contrib.messages.middleware.MessageMiddleware",
    "verification.receipts.middleware.ActOnce",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "factcheck.urls"
WSGI_APPLICATION = "factcheck.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.i18n",
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "verification.accounts.context.desk",
            ]
        },
    }
]
FORM_RENDERER = "factcheck.forms.Renderer"
STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True  # so there is no collectstatic step

LANGUAGE_CODE = "en"
LANGUAGES = [(code, languages.tables(code)["language"]["name"]) for code in languages.LANGUAGES]
LOCALE_PATHS = [ASSETS / "locale"]
TIME_ZONE = parsed("TIME_ZONE", as_time_zone, "UTC", "Europe/Athens")

# Data

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
_sqlite: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": HOME / "desk.sqlite3"}
_database = parsed("DATABASE_URL", as_database, _sqlite, "postgres://user:password@host/name")
if _on_sqlite := _database["ENGINE"].endswith("sqlite3"):
    _database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 60,
        # secure_delete overwrites deleted text with zeros, which erasure relies on.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA secure_delete=ON",
    }
DATABASES = {"default": {**_database, "CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}}

MEDIA_ROOT = HOME / "files"
STORAGES = {
    "default": {"BACKEND": f"factcheck.storage.{'Folder' if _on_sqlite else 'Database'}Storage"},
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}

CELERY_BROKER_URL = text("BROKER_URL") or f"sqla+sqlite:///{quote(str(HOME))}/broker.sqlite3"
CELERY_TASK_IGNORE_RESULT = True  # job state lives in our own rows
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
if CELERY_BROKER_URL.startswith("sqla+sqlite"):
    CELERY_BROKER_TRANSPORT_OPTIONS = {"connect_args": {"timeout": 60}, "pool_size": 16}
else:
    # A broker that is down must not hold up a page: the worker's sweep queues the job later.
    CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_connect_timeout": 2, "max_retries": 1}

# Security

KEY_IS_GENERATED = not text("SECRET_KEY")
SECRET_KEY = text("SECRET_KEY") or generated_key(HOME)
_public = urlsplit(PUBLIC_URL)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if _public.hostname:
    ALLOWED_HOSTS.append(f"[{_public.hostname}]" if ":" in _public.hostname else _public.hostname)
CSRF_TRUSTED_ORIGINS = [f"{_public.scheme}://{_public.netloc}"] if _public.scheme else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _public.scheme == "https"
if SECURE_SSL_REDIRECT:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_HSTS_SECONDS = 180 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "accounts:login"
LOGIN_REDIRECT_URL = "/"

# A newsroom shares one address, so logins are throttled by user name alone.
AXES_LOCKOUT_PARAMETERS = ["username"]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_RESET_ON_SUCCESS = True
AXES_VERBOSE = False
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False  # or a stranger could keep a user out
AXES_DISABLE_ACCESS_LOG = True  # sign-ins are in the trail
AXES_CLIENT_IP_CALLABLE = "verification.accounts.throttling.no_address"
AXES_USERNAME_CALLABLE = "verification.accounts.throttling.throttled_name"
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"
SILENCED_SYSTEM_CHECKS = [
    "axes.W006",  # wants throttling by address too
    "security.W021",  # browsers' preload list takes whole domains, which is not ours to ask
]

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"()": "factcheck.logs.JsonFormatter"}},
    "filters": {"failures": {"()": "factcheck.logs.OnlyExceptions"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json"}},
    "root": {"handlers": ["stderr"], "level": "ERROR"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "django.request": {"filters": ["failures"]},
        "huggingface_hub": {"propagate": False},  # it speaks to the terminal itself
        "celery": {"level": "WARNING"},
        "factcheck": {"level": LOG_LEVEL},
        "verification": {"level": LOG_LEVEL},
    },
}
