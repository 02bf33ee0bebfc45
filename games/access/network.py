"""The laptop's own addresses and names. Nothing is sent to find them."""

import re
import socket
import time
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings

# Adapters that lead to a virtual machine or a VPN, and not to the room.
_VIRTUAL = re.compile(
    # Linux and macOS give an adapter a short name.
    r"^(docker|br-|bridge|veth|virbr|vbox|vmnet|vmenet|vnic|tun|utun|tap|wg|zt)"
    # Windows gives a description. "Virtual" alone would catch the laptop's own hotspot.
    r"|virtualbox|hyper-v|vmware|parallels|vpn|wintun|wireguard|tailscale|zerotier|hamachi"
    r"|anyconnect|nordlynx|pangp|fortinet",
    re.IGNORECASE,
)


def addresses() -> list[str]:
    """The IPv4 addresses that a phone might reach, the likeliest first."""
    found = [
        (bool(_VIRTUAL.search(adapter.nice_name)), ip_address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    found.sort(key=lambda a: (a[1].is_link_local, a[0], not str(a[1]).startswith("192.168.")))
    return [str(address) for _, address in found if not address.is_loopback]


@lru_cache(maxsize=1)
def _own_hosts(second: int) -> frozenset[str]:
    """`second` is only the cache's key, so that a new address is known within a second."""
    name = socket.gethostname().lower()
    ips = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    literals = (ip if isinstance(ip, str) else f"[{ip[0]}]" for ip in ips)
    return frozenset({name, f"{name.partition('.')[0]}.local", *literals})


def is_own_host(host: str) -> bool:
    """Whether a Host header names this laptop. A hostile site can point its own name here."""
    return (
        host in ("localhost", "127.0.0.1", "[::1]", *settings.EXTRA_HOSTS)
        or host.endswith(".localhost")
        or host == urlsplit(settings.PUBLIC_URL).hostname
        or host in _own_hosts(int(time.monotonic()))
    )
