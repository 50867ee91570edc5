import socket

import pytest


@pytest.fixture(autouse=True)
def no_names_resolve(monkeypatch):
    """Some routes call a webhook, and no test may reach beyond this machine."""

    def unknown(*question, **options):
        raise socket.gaierror(socket.EAI_NONAME, "Name not known")

    monkeypatch.setattr(socket, "getaddrinfo", unknown)
