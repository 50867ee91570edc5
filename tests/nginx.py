"""A real nginx on loopback, with the example from the manual and a certificate of its own."""

import subprocess
from contextlib import contextmanager

from tests import programs
from tests.postgres import free_port
from tests.servers import ROOT, eventually, is_open

TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


@contextmanager
def nginx(folder, *, port, upstream, also="", path=""):
    program = programs.require("nginx")
    _make_certificate(folder)
    paths = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in TEMPORARY)
    site = _example(folder, port, upstream).replace(
        "    location / {", f"{also} location {path}/ {{"
    )
    main = (
        f"daemon off; master_process off; pid {folder}/pid; error_log {folder}/main-error.log;"
        f"events {{}} http {{ {paths} {site} }}"
    )
    (folder / "nginx.conf").write_text(main)
    command = [program, "-c", folder / "nginx.conf", "-e", folder / "main-error.log"]
    with subprocess.Popen(command) as process:
        try:
            eventually(lambda: process.poll() is not None or is_open(port))
            assert process.poll() is None, (folder / "main-error.log").read_text()
            yield
        finally:
            process.terminate()


def _example(folder, port, upstream):
    text = (ROOT / "docs/examples/nginx.conf").read_text()
    for example, ours in {
        "/etc/letsencrypt/live/play.example.org": folder,
        "/var/log/nginx": folder,
        "play.example.org": "localhost",
        "127.0.0.1:8000": f"127.0.0.1:{upstream}",
        "listen 80": f"listen 127.0.0.1:{free_port()}",
        "listen 443": f"listen 127.0.0.1:{port}",
    }.items():
        assert example in text
        text = text.replace(example, str(ours))
    return text


def _make_certificate(folder):
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost"
    files = "-keyout privkey.pem -out fullchain.pem"
    command = [programs.require("OpenSSL"), *request.split(), *files.split()]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
