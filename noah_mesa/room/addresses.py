"""Under which address a phone finds this computer."""

import socket
from ipaddress import ip_address

import psutil


def addresses_of(listener: socket.socket) -> list[str]:
    """For one that listens everywhere, that of the busiest network comes first."""
    host, port = listener.getsockname()[:2]
    hosts = [host]
    if ip_address(host).is_unspecified:
        received = {n: one.bytes_recv for n, one in psutil.net_io_counters(pernic=True).items()}
        cards = sorted(psutil.net_if_addrs().items(), key=lambda card: -received.get(card[0], 0))
        own = (one.address for _, card in cards for one in card if one.family == listener.family)
        usable = [one for one in own if not ip_address(one).is_link_local]
        hosts = sorted(usable, key=lambda one: ip_address(one).is_loopback)
        hosts = hosts[:1] + [one for one in hosts[1:] if not ip_address(one).is_loopback]
    return [f"http://[{one}]:{port}" if ":" in one else f"http://{one}:{port}" for one in hosts]
