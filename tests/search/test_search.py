from urllib.parse import quote

import pytest

from campaigns.journal.commands.entries import write_entry
from campaigns.search.queries import results
from campaigns.stories.commands.encounters import prepare_encounter
from campaigns.stories.commands.scenes import add_scene, reveal_scene
from tests.clients import Api, Pages
from tests.factories import AWKWARD_NAMES
from tests.journal.memories import a_journal, an_evening, an_interlude, chatter


def found(member, query):
    return Api(member).get(f"campaigns/{member.campaign_id}/search/?q={quote(query)}")["results"]


def kinds(member, query):
    return {hit["kind"] for hit in found(member, query)}


def test_every_part_of_the_campaign_is_searched(play, storman, bjorn, gm, owner):
    a_journal(gm, owner)
    scene = add_scene(actor=gm, story=play.story, title="Ambush", notes="Eels everywhere")
    reveal_scene(actor=gm, scene=scene)
    prepare_encounter(actor=gm, encounter=play.story.encounters.first(), notes="A walrus")
    an_evening(play, storman)
    an_interlude(owner)
    wanted = {
        "neill BJORN": "character",
        "lantern gutters": "character",
        "stilts": "entry",
        "flooded": "story",
        "eels": "scene",
        "walrus": "encounter",
        "our rope": "recollection",
        "marmalade": "heel",
        "glare": "event",
    }
    hits = {query: found(gm, query)[0] for query in wanted}
    assert {query: hit["kind"] for query, hit in hits.items()} == wanted
    assert hits["stilts"]["text"] == "A town on stilts."
    pages = Pages(gm)
    assert {pages.get(hit["url"], follow=True).status_code for hit in hits.values()} == {200}


def test_secrets_are_found_only_by_their_readers(story, gm, owner, other):
    a_journal(gm, owner)
    add_scene(actor=gm, story=story, title="GMWORD")
    prepare_encounter(actor=gm, encounter=story.encounters.first(), title="GMWORD")
    assert kinds(gm, "gmword") == {"entry", "scene", "encounter", "event"}
    assert all(hit["secret"] for hit in found(gm, "gmword"))
    assert kinds(owner, "ownword") == {"entry", "event"}
    assert found(owner, "gmword") == found(gm, "ownword") == found(other, "word") == []
    assert not any(hit["secret"] for hit in found(other, "hobble"))


@pytest.mark.parametrize("name", [*AWKWARD_NAMES, "100%_"])
def test_any_name_is_found_and_comes_first(gm, name):
    write_entry(actor=gm, name="Other", text=f"x{name}x")
    write_entry(actor=gm, name=name)
    assert [hit["title"] for hit in found(gm, name)] == [name, "Other", "The log"]


def test_following_next_reaches_the_whole_log(gm, monkeypatch):
    monkeypatch.setattr(results, "LOG_WINDOW", 40)
    chatter(gm, 90)
    api, seen, path = Api(gm), [], f"campaigns/{gm.campaign_id}/search/?q=chatter&limit=20"
    while path:
        page = api.get(path)
        seen += [hit["id"] for hit in page["results"]]
        path = page["next"] and page["next"].split("/api/v1/")[1]
    assert seen == list(range(90, 0, -1))


def test_an_empty_query_finds_nothing_and_a_long_one_is_refused(gm, storman):
    assert found(gm, "  ") == []
    reply = Api(gm).send("GET", f"campaigns/{gm.campaign_id}/search/?q={'a' * 201}")
    assert (reply.status_code, reply.json()["code"]) == (400, "too_long")
