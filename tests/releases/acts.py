"""An evening, played through the API with typed dice, that holds every kind of undoable act."""

HERO = """{}
Personality: Bold [ ][ ], Wry [ ]
Profession: Smith [ ][ ][ ]
Connections: Old Ketta [ ]
Life [ ][ ]
Treasure (Lantern): Shines [ ][ ]
Ratings: Good 3, Evil 3, Law 1, Chaos 1
Rewards: 6
"""
NAMES = ["Ash", "Bram", "Cora", "Dunn", "Edda", "Wren"]
ASH, BRAM, CORA, DUNN, EDDA, WREN = range(1, 7)


def play(gm, player):
    """The acts that change only words are Edda's and Wren's, and they are in no story."""
    for name in NAMES:
        player.post("campaigns/1/characters/", sheet=HERO.format(name))
    for title, cast in [("The Ford", [ASH, BRAM, CORA]), ("The Tower", [ASH]), ("The Fen", [])]:
        gm.post("campaigns/1/stories/", title=title, characters=cast)
    for part in (_before_play, _a_story, _a_fight, _defeats, _between_stories):
        part(gm, player)


def _trait(api, character, name):
    traits = api.get(f"characters/{character}/")["traits"]
    return next(trait["id"] for trait in traits if trait["name"] == name)


def _before_play(gm, player):
    ketta = _trait(gm, ASH, "Old Ketta")
    gm.post("campaigns/1/journal/", name="Old Ketta", kind="person", trait=ketta)
    traits = [t for t in gm.get(f"characters/{ASH}/")["traits"] if t["id"] != ketta]
    traits[0] |= {"name": "Rash", "boxes": 3, "tag": "weakness"}
    traits.append({"name": "Ores", "category": "knowledge", "boxes": 1})
    player.patch(f"characters/{ASH}/", traits=traits, items=[])
    gm.post(f"characters/{BRAM}/correct/", burden=1, rewards=7, reason="Miscounted")
    player.patch(f"characters/{WREN}/", name="Wren the Younger", notes="Keeps bees.")
    player.post(f"characters/{EDDA}/retire/")
    player.post(f"characters/{EDDA}/epitaph/", epitaph="She went home.")


def _a_story(gm, player):
    gm.post("campaigns/1/sessions/", characters=[ASH])
    player.post("sessions/1/seat/", character=BRAM)
    gm.post("stories/1/start/")
    gm.post("stories/1/join/", character=DUNN)
    player.post("stories/1/sit-out/", character=DUNN)
    player.post("stories/1/return/", character=DUNN)
    for played in (True, False):
        gm.post(f"encounters/{_encounter(gm)}/mark/", played=played)
    player.post(f"characters/{CORA}/check/", trait=_trait(gm, CORA, "Wry"), why="A jest")
    gm.post(f"characters/{CORA}/test-nature/", deed="cruel", attempt=[6] * 3, against=[1] * 3)


def _encounter(gm):
    return next(e["id"] for e in gm.get("stories/1/")["encounters"] if e["character"] == ASH)


def _open(gm, story, dice, **more):
    against = [{"character": c, "stones": len(faces), "dice": faces} for c, faces in dice.items()]
    return f"conflicts/{gm.post(f'stories/{story}/conflicts/', against=against, **more)['id']}/"


def _a_fight(gm, player):
    at = _open(gm, 1, {ASH: [5], BRAM: [1]}, title="The gate", encounters=[_encounter(gm)])
    gm.post(at + "spend/", character=ASH, stones=1, dice=[2])
    for face in (1, 2):
        player.post(at + "draw/", character=ASH, trait=_trait(gm, ASH, "Smith"), die=face)
    first, second = (die["id"] for die in gm.get(at)["against"][0]["dice"])
    player.post(at + "cast/", character=BRAM, target=ASH, kind="law", replace=first)
    player.post(at + "cast/", character=BRAM, target=ASH, kind="chaos", replace=second, die=1)
    player.post(at + "cast/", character=ASH, target=BRAM, kind="white")
    player.post(at + "cast/", character=BRAM, target=BRAM, kind="black")
    player.post(at + "stand/", character=ASH)
    gm.post(at + "resolve/", character=ASH)
    gm.post(at + "void/")


def _defeats(gm, player):
    at = _open(gm, 1, {CORA: [6, 6], DUNN: [6, 6]})
    for character in (CORA, DUNN):
        player.post(at + "stand/", character=character)
    gm.post(at + "resolve/")
    player.post(f"characters/{CORA}/die/", confirm=True)
    gm.post("stories/1/end/", confirm_unplayed=True)
    gm.post(f"characters/{DUNN}/spare/")
    gm.post("sessions/1/end/", waive=[{"character": ASH, "burden": 1}])


def _between_stories(gm, player):
    item = gm.get(f"characters/{DUNN}/")["items"][0]["id"]
    orders = {
        "heal": {},
        "add_box": {"trait": _trait(gm, DUNN, "Life")},
        "new_trait": {"name": "Rivers", "category": "knowledge"},
        "new_item": {"name": "Rope", "traits": [{"name": "Holds", "boxes": 3}]},
        "improve_item": {"item": item, "traits": [{"name": "Warms", "boxes": 2}]},
    }
    for kind, order in orders.items():
        player.post(f"characters/{DUNN}/spend/", kind=kind, **order)
    gm.post("stories/3/abandon/")
    gm.post("stories/2/start/")
    _open(gm, 2, {ASH: [4]})  # This opens a session too.
    gm.post("stories/2/abandon/")


def state(api):
    """All of play that undo puts back."""
    said = {name: api.every(f"campaigns/1/{name}/") for name in ("characters", "sessions")}
    said["stories"] = [api.get(f"stories/{story}/") for story in (1, 2, 3)]
    said["conflicts"] = [api.every(f"stories/{story}/conflicts/") for story in (1, 2)]
    said["ledger"] = api.every(f"characters/{DUNN}/ledger/")
    said["entry"] = api.get("entries/1/")
    return said
