"""Undo records store the names of models and fields, and sessions that of the backend."""

import gzip
import json
import lzma
from pathlib import Path

import pytest

from heartbreaker.data import DATABASE
from tests.releases import acts
from tests.releases.pin_undo import KEY
from tests.releases.reading import as_far_as
from tests.servers import Api, Site

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/undo.json.xz"))
WORDS = {acts.WREN: ["name", "notes"], acts.EDDA: ["epitaph"]}


@pytest.fixture(scope="module", params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture(scope="module")
def then(release):
    return json.loads(lzma.decompress((release / "undo.json.xz").read_bytes()))


@pytest.fixture(scope="module")
def server(release, tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("data"), HEARTBREAKER_SECRET_KEY=KEY)
    database = gzip.decompress((release / "undo.sqlite3.gz").read_bytes())
    (site.folder / DATABASE).write_bytes(database)
    # A session lasts a year, and the fixture is kept for longer.
    site.sql("UPDATE django_session SET expire_date = datetime('now', '+1 day')")
    with site.serve() as server:
        yield server


def test_its_browsers_are_still_signed_in(server, then):
    assert server.request("GET", "/account/").status in (302, 303)
    for name, cookies in then["cookies"].items():
        page = server.request("GET", "/account/", headers={"Cookie": cookies})
        assert page.status == 200
        assert name in page.data.decode()


def test_undo_walks_all_the_way_back(server, then):
    gm = Api(server, "Gwen")
    assert as_far_as(acts.state(gm), then["state"]) == then["state"]
    later = then["state"]
    for step in then["steps"]:
        expected = wordless(step["state"])
        only_words = unnamed(expected) == unnamed(wordless(later))
        later = step["state"]
        if only_words or step["kind"] == "character.edited":
            # The GM's undo leaves words alone, but their author can always take them back.
            Api(server, "Olive").post("campaigns/1/undo/", event=step["undid"])
        else:
            assert gm.post("campaigns/1/undo/")["data"]["undid"] == step["undid"], step["kind"]
        assert as_far_as(acts.state(gm), expected) == expected, f"After undoing {step['kind']}"
    assert as_far_as(acts.state(gm), later) == later
    assert gm.send("POST", "campaigns/1/undo/", {}).json()["code"] == "nothing_to_undo"


def wordless(state):
    characters = [
        {field: value for field, value in each.items() if field not in WORDS.get(each["id"], [])}
        for each in state["characters"]
    ]
    return {**state, "characters": characters}


def unnamed(state):
    """Wren's new name is in the journal's connections too."""
    return json.dumps(state).replace(" the Younger", "")
