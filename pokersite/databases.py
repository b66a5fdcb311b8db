"""Django's settings for the database: SQLite in the data folder, or the one in `DATABASE_URL`."""

from pathlib import Path
from typing import Any

from django.core.exceptions import ImproperlyConfigured

SQLITE_NAME = "pokersite.sqlite3"


def sqlite(path: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "OPTIONS": {
            # Readers never wait, a commit is on disk before it is announced, and writers queue.
            # On macOS, only `fullfsync` gets a commit past the drive's own cache.
            "init_command": "PRAGMA fullfsync=ON; PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
        },
    }


def postgresql(url: str) -> dict[str, Any]:
    options = {"connect_timeout": "5", "application_name": "pokersite", **_parts_of(url)}
    if "dbname" not in options:
        raise ImproperlyConfigured("DATABASE_URL names no database. End it with /pokersite, say")
    return {
        "ENGINE": "django.db.backends.postgresql",
        "NAME": options.pop("dbname"),
        **{part.upper(): options.pop(part, "") for part in ("user", "password", "host", "port")},
        "OPTIONS": options,
    }


def _parts_of(url: str) -> dict[str, Any]:
    """No message repeats the URL, which may hold a password."""
    example = "postgresql://user:password@host:5432/pokersite"
    if not url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured(
            f"DATABASE_URL must name a PostgreSQL database, as in {example}. For SQLite, unset it"
        )
    try:
        import psycopg
    except ImportError:
        raise missing_extra("DATABASE_URL") from None
    try:
        return psycopg.conninfo.conninfo_to_dict(url)
    except psycopg.Error:
        raise ImproperlyConfigured(
            f"DATABASE_URL cannot be read. Write it as {example}, with %40 for an @ and so on"
        ) from None


def missing_extra(variable: str) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"{variable} needs the `cluster` extra. In Pokersite's folder: pip install '.[cluster]'"
    )
