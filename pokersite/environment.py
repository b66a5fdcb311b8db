"""Turns what a host chooses into Django's settings: database, secret key and public address."""

import os
import re
import secrets
from argparse import ArgumentTypeError
from pathlib import Path
from reprlib import repr as shortened
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

SQLITE_NAME = "pokersite.sqlite3"
OWN_HOSTS = [".localhost", "127.0.0.1", "[::1]"]
HSTS_SECONDS = 180 * 24 * 60 * 60

_DEFAULT_PORTS = {"http": 80, "https": 443}
_HOST = re.compile(r"[a-z0-9.-]*[a-z0-9]|\[[a-f0-9.:]+\]")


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


def read_or_create_secret_key(data_folder: Path) -> str:
    path = data_folder / "secret_key"
    data_folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(data_folder / "secret_key.lock"):
        if not path.exists() or not path.read_text().strip():
            with open(path, "w", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                file.write(secrets.token_urlsafe(50))
        return path.read_text().strip()


def public_url(typed: str) -> str:
    """The address as a browser writes it in an Origin header."""
    if "@" in typed:  # not repeated, since it may hold a password
        raise ArgumentTypeError("expected one like https://poker.example, with no user or password")
    try:
        parts = urlsplit(typed.strip())
        port, name = parts.port, (parts.hostname or "").encode("idna").decode()
    except ValueError:
        raise _not_an_address(typed) from None
    host = f"[{name}]" if ":" in name else name
    if parts.scheme not in _DEFAULT_PORTS or not _HOST.fullmatch(host) or port == 0:
        raise _not_an_address(typed)
    if parts.path.strip("/") or parts.query or parts.fragment:
        raise ArgumentTypeError("the site must be at the root of its address, with no path")
    is_usual_port = port in (None, _DEFAULT_PORTS[parts.scheme])
    return f"{parts.scheme}://{host}" + ("" if is_usual_port else f":{port}")


def settings_at(url: str, *, has_trusted_proxy: bool) -> dict[str, Any]:
    """Django's settings for a site at `url`, which is empty if it has no public address."""
    parts = urlsplit(url)
    is_https = parts.scheme == "https"
    # Only a trusted proxy can say that a request was encrypted. Without one, a redirect would loop.
    insists_on_https = is_https and has_trusted_proxy
    host = parts.netloc.removesuffix(f":{parts.port}")
    return {
        "ALLOWED_HOSTS": [*OWN_HOSTS, host] if url else OWN_HOSTS,
        "CSRF_TRUSTED_ORIGINS": [url] if url else [],
        "CSRF_COOKIE_SECURE": is_https,
        "SESSION_COOKIE_SECURE": is_https,
        "SECURE_SSL_REDIRECT": insists_on_https,
        "SECURE_SSL_HOST": parts.netloc or None,
        "SECURE_HSTS_SECONDS": HSTS_SECONDS if insists_on_https else 0,
    }


def _not_an_address(typed: str) -> ArgumentTypeError:
    return ArgumentTypeError(f"expected one like https://poker.example, not {shortened(typed)}")
