"""What only a real server shows: its background job, and the address that a proxy passes on."""

import gzip

from tests.receiver import receiving
from tests.servers import ROOT, Api, eventually


def test_a_webhook_is_sent_unasked_and_a_killed_server_loses_none(new_site):
    site = new_site()
    site.sql("INSERT INTO accounts_server VALUES (1, 0, 1, '')")  # Private addresses are allowed.
    with receiving() as receiver:
        receiver.replies = [(503, {})]
        with site.serve() as server:
            api = Api(server, site.tokens[0])
            here = f"campaigns/{api.post('campaigns/', name='Salt')['id']}/"
            hook = api.post(f"{here}webhooks/", url=f"http://127.0.0.1:{receiver.server_port}/")
            api.send("PATCH", here, {"name": "Ash"})
            eventually(lambda: api.get(f"webhooks/{hook['id']}/")["failures"])
        with site.serve():
            eventually(lambda: len(receiver.requests) == 2)
    assert receiver.requests[1].json["text"] == "person0 renamed the campaign Ash."


def test_behind_a_proxy_guesses_count_against_the_client(new_site):
    site = new_site()
    with site.serve() as server:
        api = Api(server, site.tokens[0])
        api.headers["X-Forwarded-For"] = "192.0.2.7"
        api.send("POST", "account/password/", {"password": "guess", "new_password": "unused"})
    assert site.sql("SELECT ip_address FROM axes_accessattempt") == [("192.0.2.7",)]


def test_the_command_line_imports_a_campaign(new_site, tmp_path):
    packed = (ROOT / "tests/releases/1.0.0/export.json.gz").read_bytes()
    (file := tmp_path / "campaign.json").write_bytes(gzip.decompress(packed))
    site = new_site()
    assert "no account named 'nobody'" in site.refusal("import", file, "nobody")
    assert site.run("import", file, "person0").startswith("The Salt Marches is here")
