"""Django's settings. docs/reference/server.md lists the environment variables."""

import os
import warnings
from argparse import ArgumentTypeError
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import platformdirs
from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured
from django.utils.functional import SimpleLazyObject

from games import limits
from pokersite import environment
from pokersite.server.proxies import Network, trusted_proxies

_Value = TypeVar("_Value")


def _read(variable: str, parse: Callable[[str], _Value], default: _Value) -> _Value:
    typed = os.environ.get(variable, "").strip()
    try:
        return parse(typed) if typed else default
    except ArgumentTypeError as error:
        raise ImproperlyConfigured(f"{variable}: {error}") from None


_package = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package. A checkout has them beside it.
_assets = _package if (_package / "templates").is_dir() else _package.parent

_chosen_folder = os.environ.get("POKERSITE_DATA_DIR")
DATA_DIR = Path(_chosen_folder or platformdirs.user_data_dir("pokersite", appauthor=False))
DATA_DIR = DATA_DIR.expanduser().absolute()

DEBUG = os.environ.get("POKERSITE_DEBUG", "").lower() in {"1", "on", "true", "yes"}
# Lazy, so that a command that stores nothing needs no data folder.
SECRET_KEY = SimpleLazyObject(lambda: environment.read_or_create_secret_key(DATA_DIR))
RATE_LIMITS = os.environ.get("POKERSITE_RATE_LIMITS", "").lower() != "off"

# `serve` has flags that override these two.
PUBLIC_URL: str = _read("POKERSITE_PUBLIC_URL", environment.public_url, "")
TRUSTED_PROXIES: list[Network] = _read("POKERSITE_TRUSTED_PROXY", trusted_proxies, [])
globals().update(environment.settings_at(PUBLIC_URL, has_trusted_proxy=bool(TRUSTED_PROXIES)))
# `serve` sets this, and widens ALLOWED_HOSTS, when it listens beyond loopback.
LISTENS_ON: tuple[str, int] | None = None
IS_SHARED = False  # `serve --share` sets this, and keeps PUBLIC_URL at the tunnel's address

SECURE_REDIRECT_EXEMPT = [r"^healthz$"]  # a monitor asks each server directly
SECURE_HSTS_INCLUDE_SUBDOMAINS = True
# This check asks for HSTS preloading, which is hard to undo and is the domain owner's choice.
SILENCED_SYSTEM_CHECKS = ["security.W021"]
# A link-only table's address is its secret. With "no-referrer", forms would lose their Origin.
SECURE_REFERRER_POLICY = "same-origin"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [NONE],
        "script-src": [SELF],
        "style-src": [SELF],
        "img-src": [SELF, "data:"],  # suits, QR codes and Swagger UI's icons
        "connect-src": [SELF],
        "manifest-src": [SELF],
        "frame-src": [SELF],
        "form-action": [SELF],
        "base-uri": [NONE],
        "frame-ancestors": [NONE],
    }
}
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "UserAttributeSimilarity")
]

INSTALLED_APPS = [
    "pokersite",  # first, so that its `runserver` replaces Django's
    "games",
    "pokersite.admin_site.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
]

# Pages are not compressed: the compressed length of a page could hint at the cards in it.
MIDDLEWARE = [
    "pokersite.middleware.content_policy.ContentPolicy",
    "django.middleware.security.SecurityMiddleware",
    "pokersite.share.visitors.TunnelVisitors",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "games.web.nulls.replace_nulls",
    "pokersite.middleware.cookies.SessionMiddleware",
    "games.web.api.errors.api_errors_as_json",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "games.web.error_responses.LimitMiddleware",
    "games.web.clubs.members_only.MembersOnlyMiddleware",
]

ROOT_URLCONF = "pokersite.urls"
ASGI_APPLICATION = "pokersite.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_assets / "templates"],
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

DATABASE_URL = os.environ.get("DATABASE_URL", "").strip()
REDIS_URL = os.environ.get("REDIS_URL", "").strip()
DATABASES = {
    "default": environment.postgresql(DATABASE_URL)
    if DATABASE_URL
    else environment.sqlite(DATA_DIR / environment.SQLITE_NAME)
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

STATIC_URL = "/static/"
STATICFILES_DIRS = [_assets / "static"]
WHITENOISE_USE_FINDERS = True  # so there is no `collectstatic` step
WHITENOISE_MAX_AGE = 0  # browsers ask again, so an upgrade never mixes old and new scripts
# WhiteNoise reads files synchronously. They are small, and Django copes.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")

DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024
# An upload of hands may be thousands of small files. On disk, each would hold a file descriptor.
DATA_UPLOAD_MAX_NUMBER_FILES = 50_000
FILE_UPLOAD_MAX_MEMORY_SIZE = limits.UPLOAD_BYTES
SESSION_ENGINE = "games.services.players.browser_sessions"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60  # from the last visit, since a guest has no password
MESSAGE_STORAGE = "pokersite.middleware.cookies.MessageStorage"
COOKIE_SUFFIX = ""  # `serve` sets this, and adds it to the name of each cookie

USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"redacting": {"()": "pokersite.logs.Formatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "redacting"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # A bad request gets an error page, and needs no line in the log.
        "django.request": {"level": "ERROR"},
        "django.security": {"level": "CRITICAL"},
        "django.channels.server": {"level": "INFO"},  # `runserver` logs its requests here
    },
}
