"""A GM and three players play a whole session through the API alone."""

import pytest

from heartbreaker.rules import notation
from tests.clients import Api
from tests.factories import BJORN, STORMAN, YSOLDE, UserFactory


class Evening:
    """Typed dice go in the request; the server's are queued, to fall the same way."""

    def __init__(self, kind, queue):
        self.typed, self.queue = kind == "typed", queue
        self.gm = Api(UserFactory())
        campaign = self.gm.post("campaigns/", name="Thursdays", ruleset={"dice": kind})
        self.campaign = f"campaigns/{campaign['id']}/"
        self.players = {}
        self.cast = [self.join(campaign["invite_code"], s) for s in (STORMAN, YSOLDE, BJORN)]
        story = self.gm.post(f"{self.campaign}stories/", title="The Bell", characters=self.cast)
        self.story = f"stories/{story['id']}/"
        self.gm.post(f"{self.story}start/")

    def join(self, code, sheet):
        player = Api(UserFactory())
        player.post(f"invites/{code}/accept/")
        character = player.post(f"{self.campaign}characters/", sheet=notation.write(sheet))["id"]
        self.players[character] = player
        return character

    def falls(self, field, value):
        if self.typed:
            return {field: value}
        self.queue.extend(value if isinstance(value, list) else [value])
        return {}

    def against(self, character, faces):
        return {"character": character, "stones": len(faces), **self.falls("dice", faces)}

    def open(self, faces, encounters=()):
        against = [self.against(*each) for each in faces.items()]
        opened = self.gm.post(f"{self.story}conflicts/", against=against, encounters=encounters)
        self.conflict = f"conflicts/{opened['id']}/"
        return opened

    def act(self, character, verb, **body):
        return self.players[character].post(f"{self.conflict}{verb}/", character=character, **body)

    def draw(self, character, name, face):
        trait = self.trait(character, name)["id"]
        return self.act(character, "draw", trait=trait, **self.falls("die", face))

    def resolve(self, *standing):
        for character in standing:
            self.act(character, "stand")
        return self.gm.post(f"{self.conflict}resolve/")

    def sheet(self, character):
        return self.gm.get(f"characters/{character}/")

    def trait(self, character, name):
        return next(each for each in self.sheet(character)["traits"] if each["name"] == name)


def outcomes(conflict):
    return [(side["outcome"], side["life_lost"]) for side in conflict["against"]]


@pytest.mark.parametrize("kind", ["server", "typed"])
def test_an_evening(db, dice, kind):
    table = Evening(kind, dice)
    gm, (storman, ysolde, bjorn) = table.gm, table.cast

    # One wins, one loses a Life, and a black stone turns the third's result.
    first = gm.get(table.story)["encounters"][0]["id"]
    table.open({storman: [5, 2], ysolde: [4], bjorn: [6]}, [first])
    table.draw(storman, "Dark Lore", 6)
    table.draw(ysolde, "Rivers", 1)
    assert table.draw(bjorn, "Hammer", 5)["against"][2]["cost"] == 0
    table.act(storman, "cast", target=bjorn, kind="black")
    result = table.resolve(storman, ysolde, bjorn)
    assert (result["status"], outcomes(result)) == (
        "closed",
        [("won", 0), ("lost", 1), ("lost", 1)],
    )
    assert gm.get(table.story)["encounters"][0]["played"]

    # Law mends a roll, Chaos undoes the opposition, and the cap refuses a fifth stone.
    foe = table.open({storman: [4, 4, 6, 1]})["against"][0]["opposition"][2]["id"]
    assert gm.refusal(f"{table.conflict}spend/", character=storman, stones=1) == (409, "over_cap")
    own = table.draw(storman, "Bullied", 2)["against"][0]["dice"][0]["id"]
    table.act(bjorn, "cast", target=storman, kind="law", replace=own)
    table.act(ysolde, "cast", target=storman, kind="chaos", replace=foe, **table.falls("die", 1))
    assert outcomes(table.resolve(storman)) == [("won", 0)]

    # The GM undoes a draw, and Ysolde comes to death's door.
    table.open({ysolde: [6]})
    gm.post(f"{table.conflict}spend/", **table.against(ysolde, [5, 4]))
    table.draw(ysolde, "Wry", 6)
    gm.post(f"{table.campaign}undo/")
    assert table.trait(ysolde, "Wry")["checked"] == 0
    assert outcomes(table.resolve(ysolde)) == [("at_deaths_door", 1)]
    assert gm.refusal(f"characters/{ysolde}/die/", confirm=True) == (403, "owner_only")
    assert table.players[ysolde].post(f"characters/{ysolde}/die/", confirm=True)["status"] == "dead"

    assert gm.post(f"{table.story}end/", confirm_unplayed=True)["pool"]["left"] == 52 - 11
    assert [table.sheet(each)["rewards"] for each in table.cast] == [4, 2, 5]
    session = f"sessions/{result['session']}/"
    assert [line["due"] for line in gm.get(f"{session}reckoning/")["results"]] == [3, 0, 3]
    gm.post(f"{session}end/", waive=[{"character": bjorn, "burden": 2}])
    assert [table.sheet(each)["burden"] for each in table.cast] == [3, 0, 1]
    assert len(gm.get(f"{table.story}conflicts/")["results"]) == 3
    assert not dice
