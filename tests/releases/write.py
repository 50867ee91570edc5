"""`python -m tests.releases.write NAME` keeps what this version writes from the demo."""

import gzip
import json
import sys
import tempfile
from pathlib import Path
from zipfile import ZipFile

from heartbreaker.data import DATABASE
from tests.pictures import picture
from tests.releases.reading import TOKEN, everything
from tests.servers import Api, Site

PREPARE = f"""
from campaigns.models.campaign import Membership
from heartbreaker.accounts.models import digest
gm = Membership.objects.get(role="gm").user
gm.tokens.create(name="Fixtures", digest=digest({TOKEN!r}))
"""


def play_on(api):
    """Leaves a conflict open, so that later versions must carry on from the middle of one."""
    headers = {**api.headers, "Content-Type": "image/png"}
    api.server.request("PUT", "/api/v1/characters/1/portrait/", body=picture(), headers=headers)
    here = "campaigns/1/"
    api.post(f"{here}categories/add/", name="Faith", boxes=2)
    sheet = "Wren Ashby\nFaith: The River Saints [ ][ ]\nLife [ ][ ][ ][ ]"
    cast = [api.post(f"{here}characters/", sheet=sheet)["id"]]
    api.post(f"{here}play/", title="Red Snow", premise="We hunt Old Hunger.", characters=cast)
    api.post(f"{here}clocks/", name="The tide", shown=True)
    api.post(f"{here}messages/", text="Stand back.", character=1)
    api.post(f"{here}messages/", text="Do not trust the ferryman.", to=[2])
    api.post("stories/2/start/")
    conflict = api.post("stories/2/conflicts/", against=[{"character": 1, "stones": 2}])
    api.post(f"conflicts/{conflict['id']}/draw/", character=1, trait=1)


def write(folder, site):
    with site.serve("--demo") as server:
        site.python(PREPARE)
        play_on(api := Api(server, TOKEN))
        files = {"export": api.get("campaigns/1/export/"), "said": everything(api, 1)}
        files["character"] = api.get("characters/1/export/")
        site.run("backup", folder / "backup.zip")
    for name, content in files.items():
        (folder / f"{name}.json.gz").write_bytes(gzip.compress(json.dumps(content).encode()))
    database = ZipFile(folder / "backup.zip").read(DATABASE)
    (folder / f"{DATABASE}.gz").write_bytes(gzip.compress(database))


if __name__ == "__main__":
    (folder := Path(__file__).resolve().parent / sys.argv[1]).mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        key = "This is the key of some fixtures, and no secret at all."
        write(folder, Site(Path(scratch) / "data", HEARTBREAKER_SECRET_KEY=key))
