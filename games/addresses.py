from ipaddress import IPv6Address, IPv6Network, ip_address

from django.http import HttpRequest


def network_of(address: str) -> str:
    """What limits count by: an IPv4 address, or the /64 that one IPv6 household is given."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return ""
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))
    return str(parsed)


def client_address(request: HttpRequest) -> str:
    return network_of(request.META.get("REMOTE_ADDR", ""))
