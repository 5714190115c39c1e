"""Which of this machine's addresses the phones in the room can reach."""

import re
import socket
from ipaddress import ip_address, ip_network

import psutil

from journal import RefusedError

_WIFI = re.compile(r"wl|wi-?fi|wireless|en0$", re.IGNORECASE)
_VIRTUAL = re.compile(
    r"^(tun|tap|utun|wg|ppp|ipsec|zt|br-|bridge|veth|virbr|lx[cd]|cni|podman)"
    r"|vbox|virtual|vmnet|vmware|docker|vpn|tailscale|wireguard|zerotier|nordlynx|hamachi|wsl",
    re.IGNORECASE,
)
# Windows names VirtualBox's adapter like any other, and a VPN's may be called anything.
_VIRTUAL_NETWORKS = ip_network("192.168.56.0/24"), ip_network("100.64.0.0/10")


def in_the_room() -> dict[str, str]:
    """Each address with the name of its adapter, the likeliest first."""
    stats = psutil.net_if_stats()
    found = {
        address.address: name
        for name, addresses in psutil.net_if_addrs().items()
        for address in addresses
        if address.family == socket.AF_INET and name in stats and stats[name].isup
        if not (ip_address(address.address).is_loopback or address.address.startswith("169.254."))
    }
    if not found:
        raise RefusedError(
            "This machine is on no network.", "Join the room's Wi-Fi, and try again."
        )
    return dict(sorted(found.items(), key=lambda one: _unlikeliness(*one)))


def _unlikeliness(address: str, adapter: str) -> tuple[bool, ...]:
    is_virtual = _VIRTUAL.search(adapter) or any(
        ip_address(address) in n for n in _VIRTUAL_NETWORKS
    )
    return (
        bool(is_virtual),
        not _WIFI.match(adapter),
        address.endswith(".1"),  # the host's own end of a virtual network, as a rule
        not address.startswith("192.168."),
        not address.startswith("10."),
    )
