"""An export with one thing changed at random is refused, or else it opens and plays on."""

import os
import random
from copy import deepcopy

from campaigns.models.conflict import Conflict, Contest
from campaigns.models.session import OPEN_EVENING
from heartbreaker.rules.errors import Invalid
from tests.checks import then_undone
from tests.clients import Api, Pages
from tests.routes.walking import WAYS, path_to
from tests.transfer.files import exported, imported

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "4"))
ODD = [None, True, False, 0, 1, 2, 3, 7, 99, -1, 1.5, "", " ", "龍", [], {}, {"game": "x"}]


def mangle(document, chance):
    key = chance.choice([key for key, rows in document.items() if isinstance(rows, list) and rows])
    rows = document[key]
    row = chance.choice(rows)
    if chance.random() < 0.25:
        rows.remove(row)
        return f"{key} {row['id']} removed"
    field = chance.choice([name for name in row if name != "id"])
    like = [each[field] for each in rows if each[field] != row[field]]
    alike = [value for value in ODD if type(value) is type(row[field]) and value != row[field]]
    row[field] = chance.choice(chance.choice([group for group in (like, alike, ODD) if group]))
    return f"{key} {row['id']} has {field} {row[field]!r:.40}"


def read_everything(gm, world):
    pages, api = Pages(gm), Api(gm).client
    asked = {"character": gm.campaign.characters.first().pk}  # The table's dialogs name one.
    for way in (way for way in WAYS if way.method == "GET" and way.on):
        rows = way.on.objects.filter(**{way.on.CAMPAIGN: gm.campaign_id})
        for row in rows if way.on.__name__ in ("Story", "Conflict", "Heel") else rows[:2]:
            yield (api if way.is_api else pages).get(path_to(way, world, row), asked).status_code


def play_on(gm):
    """The rules may refuse a move, but every story and session can be brought to an end."""
    api, campaign = Api(gm), gm.campaign

    def attempt(path, **body):
        assert api.send("POST", path, body).status_code < 500

    attempt(f"campaigns/{campaign.pk}/lift-pause/")
    for side in Contest.objects.filter(character__campaign=campaign, resolved=False):
        conflict, who = f"conflicts/{side.conflict_id}", side.character
        attempt(f"{conflict}/draw/", character=who.pk, trait=who.traits.first().pk)
        attempt(f"{conflict}/stand/", character=who.pk)
        attempt(f"{conflict}/resolve/")
    for conflict in Conflict.objects.filter(story__campaign=campaign, status="open"):
        api.post(f"conflicts/{conflict.pk}/void/")
    for story in campaign.stories.filter(status="running"):
        api.post(f"stories/{story.pk}/end/", confirm_unplayed=True)
    for session in campaign.sessions.filter(OPEN_EVENING):
        api.post(f"sessions/{session.pk}/end/")
    for story in campaign.stories.filter(status="draft"):
        attempt(f"stories/{story.pk}/join/", character=campaign.characters.first().pk)
        attempt(f"stories/{story.pk}/start/")


def test_a_mangled_export_is_refused_or_opens_whole(world):
    original, opened = exported(world.gm), 0
    for seed in range(int(os.environ.get("FUZZ_SEED", "0")), 1_000_000):
        document = deepcopy(original)
        print(seed, mangle(document, random.Random(seed)))
        with then_undone():
            try:
                gm = imported(document)
            except Invalid:
                continue
            assert set(read_everything(gm, world)) <= {200, 302, 403, 404, 409}
            play_on(gm)
        if (opened := opened + 1) == EXAMPLES:
            return
