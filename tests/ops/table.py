"""A campaign on a real server, played through its API."""

import json

from websockets.sync.client import connect

from tests.servers import Api

SIGN_IN = """
from django.test import Client
from heartbreaker.accounts.models import User
client = Client()
client.force_login(User.objects.get(username="person0"))
for name, cookie in client.cookies.items():
    print(name, cookie.value)
"""


def sheet(name, traits=1, boxes=4):
    skills = ", ".join(f"Skill {number} {'[ ]' * boxes}" for number in range(traits))
    return f"{name}\nPowers and Skills: {skills}\nLife [ ][ ][ ][ ]\n"


def traits(count, boxes=4):
    """Those of `sheet`, as an edit sends them."""
    skills = [("powers_and_skills", f"Skill {number}", boxes) for number in range(count)]
    rows = [*skills, ("life", "Life", 4)]
    return [dict(zip(("category", "name", "boxes"), row, strict=True)) for row in rows]


def boxes_checked(character):
    return sum(trait["checked"] for trait in character["traits"])


class Table:
    """Its GM is the site's first account, and plays every character."""

    def __init__(self, server):
        self.server = server
        self.gm = Api(server, server.site.tokens[0])
        self.campaign = self.gm.post("campaigns/", name="D&D / Achilles’ <b> 龍")
        self.path = f"campaigns/{self.campaign['id']}/"

    def cookie(self):
        """The name and value with which a browser is the GM."""
        return self.server.site.python(SIGN_IN).split()

    def add(self, text):
        return self.gm.post(f"{self.path}characters/", sheet=text)

    def check(self, character, trait=0, key=None):
        body = {"trait": character["traits"][trait]["id"]}
        return self.gm.send("POST", f"characters/{character['id']}/check/", body, key)

    def checked(self, character):
        return boxes_checked(self.gm.get(f"characters/{character['id']}/"))

    def start_story(self, *characters):
        cast = [character["id"] for character in characters]
        framing = {"title": "The Bell", "setting": "an abbey", "premise": "It rings."}
        story = self.gm.post(f"{self.path}stories/", **framing, characters=cast)
        return self.gm.post(f"stories/{story['id']}/start/")

    def events(self, kind):
        log = self.gm.every(f"{self.path}events/?limit=500")
        return [event for event in log if event["kind"] == kind]

    def listen(self, server=None):
        """A socket that has been greeted."""
        url = f"ws://127.0.0.1:{(server or self.server).port}/live/{self.campaign['id']}/"
        socket = connect(url, additional_headers=self.gm.headers, proxy=None, open_timeout=60)
        socket.__enter__().recv(60)
        return socket


def next_kinds(socket):
    """The kinds of the events in the next message that has any."""
    while not (events := json.loads(socket.recv(60))["events"]):
        pass
    return [event["kind"] for event in events]
