"""What counts as one client."""

from ipaddress import IPv6Address, IPv6Network, ip_address


def client_at(address: str) -> str:
    """An IPv4 address, or an IPv6 /64, since one household has all of that."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return address
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))
    return address
