"""Where the server listens, and the address by which others on the network can reach it."""

import errno
import re
import socket
from ipaddress import IPv4Address, IPv4Network, ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr

from heartbreaker.server.errors import ServerError

EVERY_INTERFACE = "0.0.0.0"
# The ranges that home routers hand out, likeliest first.
HOME_NETWORKS = [IPv4Network(net) for net in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
# Containers, virtual machines and VPNs have addresses that a phone on the Wi-Fi cannot reach.
VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg", "zt")

ORIGIN = re.compile(r"(https?)://([a-z0-9.-]+|\[[0-9a-f:]+\])(:\d{1,5})?/?")
PATH = re.compile(r"(/[\w~-][\w.~-]*)*", re.ASCII)
BAD_URL = (
    "HEARTBREAKER_URL should look like https://example.org, or https://example.org/games "
    "with a path of plain letters, digits and dashes."
)
USUAL_PORTS = {"http": ":80", "https": ":443"}


class Addresses(NamedTuple):
    local: str
    lan: list[str]


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    try:
        return socket.create_server((host, port), family=family, backlog=2048, dualstack_ipv6=both)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise ServerError(
                f"Port {port} is in use. Stop what is using it, or choose another with --port."
            ) from error
        raise ServerError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from error


def reachable_at(bound: str, port: int) -> Addresses:
    """The URLs of a socket that is bound to this IP address."""
    address = ip_address(bound)
    if address.is_unspecified:
        local = "127.0.0.1" if address.version == 4 else "::1"
        return Addresses(_url(local, port), [_url(host, port) for host in lan_addresses()])
    return Addresses(_url(bound, port), [] if address.is_loopback else [_url(bound, port)])


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, likeliest first. No host is contacted to find them."""
    ranked = [
        (_is_virtual(adapter.nice_name), _rank(address), str(address))
        for adapter in ifaddr.get_adapters()
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4)
        if not (address.is_loopback or address.is_link_local)
    ]
    return [address for _, _, address in sorted(ranked)]


def origin(url: str) -> str:
    """The public address as a browser would write it in an Origin header."""
    if not url:
        return ""
    if not (match := ORIGIN.fullmatch(_split(url)[0].lower())):
        raise ServerError(BAD_URL)
    scheme, host, port = match.groups("")
    return f"{scheme}://{host}{'' if port == USUAL_PORTS[scheme] else port}"


def path_prefix(url: str) -> str:
    """The path that the site is hosted under: nothing, or one such as `/games`."""
    if not PATH.fullmatch(path := _split(url)[1]):
        raise ServerError(BAD_URL)
    return path


def _split(url: str) -> tuple[str, str]:
    parts = url.strip().removesuffix("/").split("/", 3)
    return "/".join(parts[:3]), f"/{parts[3]}" if parts[3:] else ""


def allowed_hosts(public_url: str) -> list[str]:
    """A laptop goes by whatever names its network gives it."""
    if not (host := urlsplit(public_url).hostname):
        return ["*"]
    return [f"[{host}]" if ":" in host else host, "localhost", "127.0.0.1", "[::1]"]


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _is_virtual(adapter: str) -> bool:
    return adapter.lower().startswith(VIRTUAL) or "virtual" in adapter.lower()


def _rank(address: IPv4Address) -> int:
    ranks = (rank for rank, network in enumerate(HOME_NETWORKS) if address in network)
    return next(ranks, len(HOME_NETWORKS))
