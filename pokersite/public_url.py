"""`--public-url`: the site's address behind a proxy or a tunnel."""

from argparse import ArgumentTypeError
from reprlib import repr as shortened
from urllib.parse import urlsplit

from django.conf import settings
from django.http.request import split_domain_port

from games.selectors.links import in_url

_DEFAULT_PORTS = {"http": 80, "https": 443}


def public_url(typed: str) -> str:
    """The address as a browser writes it in an Origin header."""
    try:
        parts = urlsplit(typed.strip())
        port, name = parts.port, (parts.hostname or "").encode("idna").decode()
    except ValueError:
        raise _not_an_address(typed) from None
    host = in_url(name)
    if parts.scheme not in _DEFAULT_PORTS or parts.username or not split_domain_port(host)[0]:
        raise _not_an_address(typed)
    if parts.path.strip("/") or parts.query or parts.fragment:
        raise ArgumentTypeError("the site must be at the root of its address, with no path")
    is_usual_port = port in (None, _DEFAULT_PORTS[parts.scheme])
    return f"{parts.scheme}://{host}" + ("" if is_usual_port else f":{port}")


def go_public(url: str) -> None:
    """No forwarded header is trusted: the flag alone says what the address is."""
    settings.PUBLIC_URL = url
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, split_domain_port(urlsplit(url).netloc)[0]]
    settings.CSRF_TRUSTED_ORIGINS = [url]
    settings.SESSION_COOKIE_SECURE = settings.CSRF_COOKIE_SECURE = url.startswith("https:")


def _not_an_address(typed: str) -> ArgumentTypeError:
    return ArgumentTypeError(f"expected one like https://poker.example, not {shortened(typed)}")
