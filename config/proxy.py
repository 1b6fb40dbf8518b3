"""Believing what a trusted proxy, and nobody else, says of a client's address and scheme."""

import logging
from functools import lru_cache
from ipaddress import ip_address
from typing import Any

from django.conf import settings

logger = logging.getLogger(__name__)

Scope = dict[str, Any]


def as_the_client_sent(scope: Scope) -> Scope:
    hops = _values(scope, b"x-forwarded-for")
    schemes = _values(scope, b"x-forwarded-proto")
    if not (hops or schemes) or not scope.get("client"):
        return scope
    address = scope["client"][0]
    if not _is_trusted(address):
        _warn_of(address)
        return scope
    # Each proxy appends its peer, so entries left of the first untrusted address may be forged.
    for hop in reversed(hops):
        if not (_is_trusted(address) and _is_address(hop)):
            break
        address = hop
    secure = (schemes or [settings.INAROW_PUBLIC_URL])[-1].lower().startswith(("https", "wss"))
    scheme = ("http" if scope["type"] == "http" else "ws") + "s" * secure
    return {**scope, "client": [address, 0], "scheme": scheme}


def _values(scope: Scope, name: bytes) -> list[str]:
    lines = (value.decode("latin-1") for key, value in scope["headers"] if key == name)
    return [value.strip() for line in lines for value in line.split(",")]


def _is_address(text: str) -> bool:
    try:
        ip_address(text)
    except ValueError:
        return False
    return True


def _is_trusted(address: str) -> bool:
    parsed = ip_address(address)
    parsed = getattr(parsed, "ipv4_mapped", None) or parsed
    return any(parsed in network for network in settings.INAROW_TRUSTED_PROXIES)


@lru_cache(maxsize=1024)
def _warn_of(address: str) -> None:
    """Cached, so as to say it once."""
    logger.warning(
        "Ignoring the X-Forwarded headers from %s. If that is your proxy, set INAROW_PUBLIC_URL, "
        "and INAROW_TRUSTED_PROXIES if it runs on another machine.",
        address,
    )
