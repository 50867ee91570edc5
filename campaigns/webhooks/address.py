"""Where a webhook may point. A GM must not be able to reach into the server's own network."""

import socket
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from urllib3.exceptions import LocationParseError
from urllib3.util import parse_url

from heartbreaker.rules.errors import Invalid

MAX_URL = 1000

_GLOBAL_UNICAST = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")


@dataclass(frozen=True)
class Address:
    secure: bool
    host: str
    port: int
    authority: str
    path: str


def parse(url: str) -> Address:
    try:
        parts = parse_url(url)
    except LocationParseError:
        raise _invalid("bad_address", "That is not a web address.") from None
    if parts.scheme not in ("http", "https") or not parts.host or parts.port == 0:
        raise _invalid("bad_address", "The address must start with https:// or http:// and a host.")
    if parts.auth:
        raise _invalid("bad_address", "The address cannot hold a user name or password.")
    secure = parts.scheme == "https"
    port = parts.port or (443 if secure else 80)
    return Address(secure, parts.host.strip("[]"), port, parts.netloc or "", parts.request_uri)


def resolve(host: str) -> list[str]:
    return [str(info[4][0]) for info in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]


def permitted_ips(address: Address, *, allow_private: bool) -> list[str]:
    """The only IPs to connect to: looking the name up again could give another answer."""
    try:
        ips = resolve(address.host)
    except (OSError, UnicodeError):
        raise _invalid("unknown_host", f"The name {address.host} could not be found.") from None
    if not allow_private and not all(is_public(ip_address(ip)) for ip in ips):
        raise _invalid(
            "private_address",
            f"{address.host} is on a private network. The server’s owner can allow such addresses.",
        )
    return ips


def is_public(ip: IPv4Address | IPv6Address) -> bool:
    if isinstance(ip, IPv4Address):
        return ip.is_global and not ip.is_multicast
    # An IPv6 address can wrap an IPv4 one. Only NAT64's is needed, on hosts with no IPv4.
    if ip in _NAT64:
        return is_public(IPv4Address(ip.packed[-4:]))
    return ip in _GLOBAL_UNICAST and ip.is_global and not ip.sixtofour


def _invalid(code: str, detail: str) -> Invalid:
    return Invalid(code, detail, field="url")
