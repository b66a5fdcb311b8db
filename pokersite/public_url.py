"""The site's address behind a proxy or a tunnel, and the settings that follow from it."""

import re
from argparse import ArgumentTypeError
from reprlib import repr as shortened
from typing import Any
from urllib.parse import urlsplit

OWN_HOSTS = [".localhost", "127.0.0.1", "[::1]"]
HSTS_SECONDS = 180 * 24 * 60 * 60

_DEFAULT_PORTS = {"http": 80, "https": 443}
_HOST = re.compile(r"[a-z0-9.-]*[a-z0-9]|\[[a-f0-9.:]+\]")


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
