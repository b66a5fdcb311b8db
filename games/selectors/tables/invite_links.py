"""The address at which a friend's device can reach the site, and QR codes for links."""

from dataclasses import dataclass
from ipaddress import IPv4Address, ip_address
from urllib.parse import urlsplit

import ifaddr
import segno
from django.conf import settings

MAX_HOST_LENGTH = 260  # the longest name in DNS, and a port

# Bridges and tunnels: a phone on the same Wi-Fi cannot reach their addresses.
_VIRTUAL = ("br-", "bridge", "docker", "tailscale", "tap", "tun", "utun", "veth", "vir", "vm", "wg")


@dataclass(frozen=True)
class SiteAddress:
    origin: str
    reach: str
    """From where the address works: "anywhere", "network" or "machine"."""


def site_address(host: str) -> SiteAddress:
    """`host` is the Host header of whoever will pass the link on."""
    if settings.PUBLIC_URL:
        return SiteAddress(settings.PUBLIC_URL, "anywhere")
    if not _is_address(host):
        host = "localhost"
    if not _is_this_machine_only(urlsplit(f"//{host}").hostname or ""):
        return SiteAddress(f"http://{host}", "network")
    if settings.LISTENS_ON:
        ip, port = settings.LISTENS_ON
        if reachable := _address_on_network() if ip_address(ip).is_unspecified else ip:
            return SiteAddress(f"http://{in_url(reachable)}:{port}", "network")
    return SiteAddress(f"http://{host}", "machine")


def invitation(host: str, path: str) -> dict[str, str]:
    """A link to pass on, its QR code, and from where it works."""
    address = site_address(host)
    url = address.origin + path
    return {"url": url, "qr": qr_code(url), "reach": address.reach}


def in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def qr_code(link: str) -> str:
    """Returns an SVG picture as a data: URL."""
    code = segno.make_qr(link, error="m")
    return code.svg_data_uri(light="#fff", omitsize=True)


def likeliest_on_wifi(addresses: list[tuple[str, str]]) -> str | None:
    """Of (adapter's name, IPv4 address) pairs, the address that a phone most likely reaches."""

    def unlikeliness(pair: tuple[str, IPv4Address]) -> tuple[bool, bool, bool]:
        name, ip = pair
        is_virtual = name.lower().startswith(_VIRTUAL) or "virtual" in name.lower()
        return is_virtual, not ip.is_private, not str(ip).startswith("192.168.")

    pairs = [(name, IPv4Address(ip)) for name, ip in addresses]
    usable = [(name, ip) for name, ip in pairs if not (ip.is_loopback or ip.is_link_local)]
    return str(min(usable, key=unlikeliness)[1]) if usable else None


def _address_on_network() -> str | None:
    # This is not cached, since a laptop moves from one network to another.
    adapters = ifaddr.get_adapters()
    return likeliest_on_wifi(
        [(each.nice_name, ip.ip) for each in adapters for ip in each.ips if isinstance(ip.ip, str)]
    )


def _is_address(host: str) -> bool:
    """Django does not validate a socket's Host header, and a link must fit in a QR code."""
    try:
        return bool(urlsplit(f"//{host}").hostname) and len(host) <= MAX_HOST_LENGTH
    except ValueError:
        return False


def _is_this_machine_only(hostname: str) -> bool:
    try:
        ip = ip_address(hostname)
    except ValueError:
        return f".{hostname}".endswith(".localhost")
    return ip.is_loopback or ip.is_unspecified
