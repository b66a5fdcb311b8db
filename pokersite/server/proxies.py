"""Reads X-Forwarded-For and X-Forwarded-Proto, but only from a trusted proxy."""

import re
from argparse import ArgumentTypeError
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from reprlib import repr as shortened
from typing import Any

from asgiref.typing import ASGI3Application
from django.conf import settings

Network = IPv4Network | IPv6Network
IP = IPv4Address | IPv6Address

# Some proxies add the client's port: 192.0.2.1:5000, or [2001:db8::1]:5000.
_WITH_PORT = re.compile(r"\[(.+)\](?::\d+)?|([\d.]+):\d+")


def trusted_proxies(typed: str) -> list[Network]:
    """Addresses or networks, with commas or spaces between them."""
    return [_network(each) for each in typed.replace(",", " ").split() or [typed]]


def behind_trusted_proxy(application: ASGI3Application) -> ASGI3Application:
    async def with_true_client(scope: Any, receive: Any, send: Any) -> None:
        # Daphne lets any client name a root path, and so slip past a rule for /admin/, say.
        scope = scope | {"root_path": ""} | _forwarded(scope)
        await application(scope, receive, send)

    return with_true_client


def is_trusted_proxy(host: str) -> bool:
    ip = _ip(host)
    return ip is not None and any(ip in network for network in settings.TRUSTED_PROXIES)


def _forwarded(scope: dict[str, Any]) -> dict[str, Any]:
    client = scope["client"][0] if settings.TRUSTED_PROXIES and scope.get("client") else ""
    if not (client and is_trusted_proxy(client)):
        return {}

    # Each proxy adds its own peer on the right. Anything left of an untrusted hop may be forged.
    hops = _values(scope, b"x-forwarded-for")
    for hop in map(_ip, reversed(hops)):
        if hop is None or not is_trusted_proxy(client):
            break
        client = str(hop)
    changes: dict[str, Any] = {"client": (client, 0)} if hops else {}

    if schemes := _values(scope, b"x-forwarded-proto"):
        is_secure = schemes[-1].lower() in ("https", "wss")
    else:  # assume the public scheme, or the redirect to HTTPS would loop
        is_secure = bool(hops) and settings.PUBLIC_URL.startswith("https:")
    plain = "ws" if scope["type"] == "websocket" else "http"
    return changes | {"scheme": f"{plain}s" if is_secure else plain}


def _values(scope: dict[str, Any], header: bytes) -> list[str]:
    lines = [value.decode("latin-1") for name, value in scope["headers"] if name == header]
    return [each.strip() for line in lines for each in line.split(",")]


@lru_cache  # each connection asks several times, and always about the proxy
def _ip(text: str) -> IP | None:
    if match := _WITH_PORT.fullmatch(text):
        text = match[1] or match[2]
    try:
        ip = ip_address(text.partition("%")[0])
    except ValueError:
        return None
    # A server that listens on :: sees IPv4 peers as ::ffff:192.0.2.1.
    return getattr(ip, "ipv4_mapped", None) or ip


def _network(typed: str) -> Network:
    try:
        network = ip_network(typed)
    except ValueError:
        raise ArgumentTypeError(
            f"expected an address like 127.0.0.1 or a network like 10.0.0.0/24, "
            f"not {shortened(typed)}"
        ) from None
    if network.prefixlen == 0:
        raise ArgumentTypeError(f"{network} would let every visitor choose their own address")
    return network
