"""Addresses for other people's devices."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest


def shareable(request: HttpRequest, path: str) -> str:
    """The GM may be browsing localhost, which on a phone is the phone."""
    if settings.PUBLIC_URL:
        return f"{settings.PUBLIC_URL}{path}"
    url = request.build_absolute_uri(path)
    return f"{settings.LAN_URL}{path}" if settings.LAN_URL and only_here(url) else url


def only_here(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
