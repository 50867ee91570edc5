"""A fake resolver and a receiver of our own. No test here can reach any other address."""

import socket

import pytest
import urllib3.util.connection

from campaigns.webhooks import address
from tests.receiver import receiving


@pytest.fixture
def receiver():
    with receiving() as server:
        yield server


@pytest.fixture(autouse=True)
def names(monkeypatch):
    known = {"receiver.test": ["127.0.0.1"]}

    def resolve(host):
        if host not in known:
            raise socket.gaierror
        return known[host]

    monkeypatch.setattr(address, "resolve", resolve)
    return known


@pytest.fixture(autouse=True)
def dialled(monkeypatch, receiver):
    """Every connection asked for. Only one to the receiver is really made."""
    asked = []
    connect = urllib3.util.connection.create_connection

    def create_connection(target, *args, **kwargs):
        asked.append(target)
        if target != receiver.server_address:
            raise ConnectionRefusedError
        return connect(target, *args, **kwargs)

    monkeypatch.setattr(urllib3.util.connection, "create_connection", create_connection)
    return asked
