"""`python -m tests.releases.pin_undo NAME` keeps a campaign in play, and each step back from it."""

import gzip
import json
import lzma
import re
import sys
import tempfile
from http.cookies import SimpleCookie
from pathlib import Path
from zipfile import ZipFile

from heartbreaker.data import DATABASE
from tests.releases import acts
from tests.servers import ROOT, Api, Site

KEY = "This is the key of some fixtures, and no secret at all."
PASSWORD = "a long enough password"
ACCOUNT = f"""
from heartbreaker.accounts.models import User
user = User(username="gwen", name="Gwen")
user.set_password({PASSWORD!r})
user.save()
"""
TOKENS = """
from heartbreaker.accounts.models import User, digest
for user in User.objects.filter(tokens=None):
    user.tokens.create(name="Fixtures", digest=digest(user.name))
"""
# Recorded in the same files as acts of play, but never part of one.
NOT_PLAY = {"encounter.hidden", "encounter.revealed", "prep.changed"}
NOT_PLAY |= {"story.framed", "story.recast", "story.reframed"}


def browser(server, path, **fields):
    """Sends a form as a browser does, and gives the cookies that it is left with."""
    csrf = SimpleCookie(server.request("GET", path).headers["Set-Cookie"])
    (token,) = csrf.values()
    headers = {"Cookie": f"{token.key}={token.value}", "X-CSRFToken": token.value}
    reply = server.request("POST", path, fields=fields, headers=headers)
    assert reply.status in (302, 303), reply.data
    return "; ".join(line.partition(";")[0] for line in reply.headers.getlist("Set-Cookie"))


def kinds_in_source():
    """Every kind of event that is named in a file that records an undoable one."""
    files = [file for app in ("campaigns", "characters") for file in (ROOT / app).rglob("*.py")]
    sources = [file.read_text(encoding="utf-8") for file in files if "models" not in file.parts]
    recording = [text for text in sources if re.search(r"undo=Undo\.|steps\.say\(", text)]
    return {kind for text in recording for kind in re.findall(r'"([a-z]+\.[a-z_]+)"', text)}


def walk_back(gm):
    while (reply := gm.send("POST", "campaigns/1/undo/", {})).status == 200:
        yield {"undid": reply.json()["data"]["undid"], "state": acts.state(gm)}
    assert reply.json()["code"] == "nothing_to_undo", reply.data


def pin(folder, site):
    with site.serve() as server:
        site.python(ACCOUNT + TOKENS)
        gm, player = Api(server, "Gwen"), Api(server, "Olive")
        code = gm.post("campaigns/", name="The Marches", ruleset={"dice": "typed"})["invite_code"]
        cookies = {"Gwen": browser(server, "/sign-in/", username="gwen", password=PASSWORD)}
        cookies["Olive"] = browser(server, f"/join/{code}/", name="Olive")
        site.python(TOKENS)
        acts.play(gm, player)
        site.run("backup", site.folder.parent / "backup.zip")
        said = {"cookies": cookies, "state": acts.state(gm), "steps": list(walk_back(gm))}
    undone = site.sql("SELECT seq, kind FROM campaigns_event WHERE undone")
    missed = kinds_in_source() - NOT_PLAY - {kind for _, kind in undone}
    assert not missed, f"Play these in acts.py too: {sorted(missed)}"
    for step in said["steps"]:
        step["kind"] = dict(undone)[step["undid"]]
    database = ZipFile(site.folder.parent / "backup.zip").read(DATABASE)
    files = {"undo.sqlite3.gz": gzip.compress(database)}
    files["undo.json.xz"] = lzma.compress(json.dumps(said).encode())
    for name, content in files.items():
        with open(folder / name, "xb") as file:
            file.write(content)


if __name__ == "__main__":
    (folder := Path(__file__).resolve().parent / sys.argv[1]).mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        pin(folder, Site(Path(scratch) / "data", HEARTBREAKER_SECRET_KEY=KEY))
