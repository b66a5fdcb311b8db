"""Django's settings. docs/hosting.md lists the environment variables."""

import os
import warnings
from pathlib import Path

import platformdirs
from django.utils.functional import SimpleLazyObject

from pokersite import databases
from pokersite.secret_key import read_or_create_secret_key

_package = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package. A checkout has them beside it.
_assets = _package if (_package / "templates").is_dir() else _package.parent

_chosen_folder = os.environ.get("POKERSITE_DATA_DIR")
DATA_DIR = Path(_chosen_folder or platformdirs.user_data_dir("pokersite", appauthor=False))
DATA_DIR = DATA_DIR.expanduser().absolute()

DEBUG = os.environ.get("POKERSITE_DEBUG", "").lower() in {"1", "on", "true", "yes"}
# Lazy, so that a command that stores nothing needs no data folder.
SECRET_KEY = SimpleLazyObject(lambda: read_or_create_secret_key(DATA_DIR))
# `serve` widens this when it is told to listen beyond loopback.
ALLOWED_HOSTS = [".localhost", "127.0.0.1", "[::1]"]
# `serve` sets these two, if it can be reached from elsewhere. Invite links are made from them.
PUBLIC_URL = ""
LISTENS_ON: tuple[str, int] | None = None
RATE_LIMITS = os.environ.get("POKERSITE_RATE_LIMITS", "").lower() != "off"

INSTALLED_APPS = [
    "pokersite",  # first, for its `runserver`
    "games",
    "pokersite.admin_site.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "pokersite.compression.CompressStaticFiles",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "games.web.nulls.replace_nulls",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "games.web.api_errors.api_errors_as_json",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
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
    "default": databases.postgresql(DATABASE_URL)
    if DATABASE_URL
    else databases.sqlite(DATA_DIR / databases.SQLITE_NAME)
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

STATIC_URL = "/static/"
STATICFILES_DIRS = [_assets / "static"]
WHITENOISE_USE_FINDERS = True  # so there is no `collectstatic` step
WHITENOISE_MAX_AGE = 0  # browsers ask again, so an upgrade never mixes old and new scripts
# WhiteNoise reads files synchronously. They are small, and Django copes.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")

DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60  # the cookie is all that a guest has

USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"timed": {"format": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "timed"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # A visitor's mistake is answered to the visitor, and is not the server's trouble.
        "django.request": {"level": "ERROR"},
        "django.security": {"level": "CRITICAL"},
        "django.channels.server": {"level": "INFO"},  # `runserver` logs its requests here
    },
}
