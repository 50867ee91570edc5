import ssl
import subprocess

import pytest

from campaigns.webhooks import transport
from tests import programs


@pytest.fixture
def certificate(receiver, tmp_path):
    """Makes the receiver speak TLS as receiver.test."""
    command = (
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert"
        " -subj /CN=receiver.test -addext subjectAltName=DNS:receiver.test"
    )
    openssl = programs.require("OpenSSL")
    subprocess.run([openssl, *command.split()], cwd=tmp_path, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "cert", tmp_path / "key")
    receiver.socket = context.wrap_socket(receiver.socket, server_side=True)
    return tmp_path / "cert"


def post(host, receiver):
    return transport.post(f"https://{host}:{receiver.server_port}", b"{}", {}, allow_private=True)


def test_a_certificate_must_be_trusted_and_for_the_name(receiver, certificate, names, monkeypatch):
    assert "certificate" in post("receiver.test", receiver).problem

    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    names["impostor.test"] = ["127.0.0.1"]
    assert "certificate" in post("impostor.test", receiver).problem
    assert post("receiver.test", receiver).status == 204
