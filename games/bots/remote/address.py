"""Reads the link of a table or a tournament, as somebody pasted it."""

import re
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

from games.bots.remote.errors import RemoteError

_IS_SECURE = {"http": False, "ws": False, "https": True, "wss": True}
_PATH = re.compile(r"(?:/ws|/api)?/(tables|tournaments)/([\w-]+)(?:/|$)", re.ASCII)
_HOST = re.compile(r"[\w.:-]+", re.ASCII)


@dataclass(frozen=True)
class Address:
    is_secure: bool
    host: str
    port: int | None
    table_id: str
    """In a tournament, the table that the bot is at for now."""
    tournament_id: str = ""

    @property
    def site(self) -> str:
        return self._origin("http")

    @property
    def page(self) -> str:
        return f"{self.site}/tables/{self.table_id}/"

    @property
    def socket(self) -> str:
        return f"{self._origin('ws')}/ws/tables/{self.table_id}/"

    @property
    def is_this_machine(self) -> bool:
        """httpx and websockets would send even a local request to the environment's proxy."""
        return _is_this_machine(self.host)

    def _origin(self, scheme: str) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        port = "" if self.port is None else f":{self.port}"
        return f"{scheme}{'s' if self.is_secure else ''}://{host}{port}"


def address_of(link: str) -> Address:
    # The error does not repeat the link, whose fragment could hold a seat's token.
    refusal = RemoteError("expected a table's link, such as http://127.0.0.1:8000/tables/ID/")
    link = link.strip()
    has_scheme = re.match(r"\w+://", link)
    try:
        parts = urlsplit(link if has_scheme else f"//{link}")
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        raise refusal from None
    found = _PATH.match(parts.path)
    if not (found and _HOST.fullmatch(host)) or (has_scheme and parts.scheme not in _IS_SECURE):
        raise refusal
    if parts.username is not None:
        raise RemoteError("a table's link cannot hold a user's name or password")
    is_secure = _IS_SECURE[parts.scheme] if has_scheme else _is_likely_secure(host, port)
    ids = (found[2], "") if found[1] == "tables" else ("", found[2])
    return Address(is_secure, host, port, *ids)


def _is_likely_secure(host: str, port: int | None) -> bool:
    """`serve` speaks plain HTTP on a port, so a name with no port suggests an HTTPS proxy."""
    return port == 443 or not (port or _as_ip(host) or _is_this_machine(host))


def _is_this_machine(host: str) -> bool:
    ip = _as_ip(host)
    return ip.is_loopback if ip else host.rpartition(".")[2] == "localhost"


def _as_ip(host: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(host)
    except ValueError:
        return None
