"""At https://localhost/games/, behind the real nginx, which serves nothing outside that path."""

import re
from urllib.parse import urljoin

import pytest
import urllib3
from playwright.sync_api import expect

from tests.browser.checks import wait_until_live
from tests.browser.stage import Visitors
from tests.nginx import nginx
from tests.postgres import free_port
from tests.servers import Site

pytestmark = pytest.mark.filterwarnings("ignore::urllib3.exceptions.InsecureRequestWarning")
ADDRESSES = re.compile(r'\b(?:href|src|action|hx-\w+|data-[\w-]+)="(/[^"]*)"')


def fetch(method, url, **options):
    with urllib3.PoolManager(cert_reqs="CERT_NONE", retries=False, timeout=60) as http:
        return http.request(method, url, **options)


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("proxy"), free_port()
    site = Site(folder / "data", HEARTBREAKER_URL=f"https://localhost:{port}/games/")
    with (
        site.serve("--demo", port=free_port()) as server,
        nginx(folder, port=port, upstream=server.port, path="/games"),
    ):
        server.public = site.environment["HEARTBREAKER_URL"]
        yield server


def test_pages_sockets_links_and_the_manifest_stay_under_it(browser, hosted):
    visitors, asked = Visitors(browser, hosted), []
    page = visitors(ignore_https_errors=True)
    page.on("response", lambda reply: asked.append((reply.url, reply.status)))
    page.goto(re.search(rf"GM: ({hosted.public}\S+)", hosted.output)[1])
    page.locator("main button").first.click()
    wait_until_live(page)
    expect(page.locator(".sections [aria-current]")).to_have_count(1)
    assert page.get_by_label("Invitation link").input_value().startswith(hosted.public)
    assert {cookie["path"] for cookie in page.context.cookies()} == {"/games/"}

    manifest = page.locator("link[rel=manifest]").evaluate("link => link.href")
    said = page.request.get(manifest).json()
    assert {urljoin(manifest, said[key]) for key in ("start_url", "scope")} == {hosted.public}

    for url in page.locator(".sections a").evaluate_all("all => all.map(a => a.href)"):
        addresses = ADDRESSES.findall(page.request.get(url).text())
        assert addresses
        assert [each for each in addresses if not each.startswith("/games/")] == [], url
    assert [(u, s) for u, s in asked if s >= 400 or not u.startswith(hosted.public)] == []
    visitors.close()
    assert visitors.errors == []


def test_the_api_links_to_itself_and_refuses_in_its_own_shape(hosted):
    api = f"{hosted.public}api/v1/"
    headers = {"Authorization": f"Bearer {hosted.site.run('token', 'robot').strip()}"}
    for name in "AB":
        fetch("POST", f"{api}campaigns/", json={"name": name}, headers=headers)
    assert fetch("GET", f"{api}campaigns/?limit=1", headers=headers).json()["next"].startswith(api)
    assert "/games/api/v1/campaigns/" in fetch("GET", f"{api}schema/").json()["paths"]
    assert fetch("POST", f"{api}campaigns/", body=b" " * 5 * 2**20).json()["code"] == "too_large"
    assert (
        fetch("GET", f"{hosted.public}account/").headers["Location"].startswith("/games/sign-in/")
    )


def test_the_rest_of_the_host_is_left_its_choice_of_hsts(hosted):
    assert "Strict-Transport-Security" not in fetch("GET", hosted.public).headers


def test_nginx_logs_no_code_and_no_pauser_even_when_the_server_is_down(tmp_path):
    port = free_port()
    with nginx(tmp_path, port=port, upstream=free_port()):
        assert fetch("POST", f"https://localhost:{port}/campaigns/1/pause/").status == 502
    assert "127.0.0.1" not in "".join(log.read_text() for log in tmp_path.glob("*.log"))
    with nginx(tmp_path, port=port, upstream=free_port()):
        assert fetch("GET", f"https://localhost:{port}/join/open-sesame/").status == 502
    logged = "".join(log.read_text() for log in tmp_path.glob("*.log"))
    assert (logged.count("upstream=502"), "sesame" in logged) == (2, False)
