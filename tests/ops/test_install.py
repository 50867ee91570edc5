"""Installed outside the checkout, the command has its templates, styles and seeds."""

import re
import subprocess
import sys

import pytest

from tests.servers import ROOT, Site, clean_environment

pytestmark = pytest.mark.install


def run(*command):
    subprocess.run(command, check=True, env=clean_environment())


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("venv")
    run(sys.executable, "-m", "venv", folder)
    return folder / "bin"


@pytest.fixture
def wheel(tmp_path):
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT)
    return next(tmp_path.glob("*.whl"))


@pytest.fixture
def git_url():
    if not (ROOT / ".git").exists():
        pytest.skip("This is not a clone.")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", ["wheel", "git_url"])
def test_it_serves_the_demo(request, source, programs, tmp_path):
    pip = [programs / "pip", "--quiet", "--disable-pip-version-check"]
    run(*pip, "--quiet", "uninstall", "--yes", "heartbreaker")
    run(*pip, "install", "-c", ROOT / "requirements.lock", request.getfixturevalue(source))
    # It starts in this folder, and must not take a stray module for one of its own.
    (tmp_path / "api.py").write_text("raise SystemExit('shadowed')")
    with Site(tmp_path / "data", [programs / "heartbreaker"]).serve("--demo") as server:
        links = re.findall(rf"{server.url}(/\S+)", server.output)
        pages = [server.request("GET", path) for path in ("/", "/rules/", "/api/v1/", *links)]
        files = {
            path for page in pages for path in re.findall(r'"(/static/[^"]+)"', str(page.data))
        }
        assert len(links) >= 3
        assert len(files) >= 10
        assert {page.status for page in pages} == {200}
        assert {server.request("GET", path).status for path in files} == {200}
    assert "ERROR" not in server.output
