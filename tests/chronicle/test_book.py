"""The chronicle as a book, and what else is told from it."""

import gzip
import json
from datetime import UTC, datetime
from pathlib import Path

import pytest

from campaigns.chronicle.commands import add_recollection
from campaigns.chronicle.queries.book import read_book
from campaigns.chronicle.queries.clashes import what_came_of
from campaigns.chronicle.queries.previously import previously
from campaigns.chronicle.queries.reading import Bookmark
from campaigns.core.commands.undo import undo
from campaigns.demo.interlude import play_heel
from campaigns.demo.party import script
from campaigns.feed.commands import post_message
from campaigns.models.campaign import Membership
from campaigns.models.message import Message
from campaigns.models.plot import Plot
from campaigns.stories.commands.endings import abandon_story
from campaigns.stories.commands.scenes import reveal_scene
from campaigns.stories.commands.stories import frame_story
from campaigns.table.commands.deaths_door import die
from campaigns.table.commands.sessions import end_session
from campaigns.transfer.vault.files import inert
from tests.clients import Api, Pages
from tests.journal.memories import an_evening, an_interlude
from tests.journal.test_api import vault


def passages(viewer, **place):
    viewer.campaign.refresh_from_db()
    chapters = read_book(viewer, Bookmark(**place)).chapters
    return [passage for chapter in chapters for passage in chapter.passages]


def tale(viewer, **place):
    return " ".join(passage.text for passage in passages(viewer, **place))


@pytest.fixture
def toll(story):
    Plot.objects.create(story=story, villain="the Abbot", secret="The bell is a key.")
    words = {"title": "The Toll", "notes": "A causeway.", "foe": "the pikemen", "stakes": "Entry."}
    prep = {"secrets": "SECRET", "clue": "Ears full of wax.", "won": "WON", "lost": "LOST"}
    return story.scenes.create(**words, **prep)


def test_a_scene_is_set_spoken_in_and_then_told(play, toll, storman, gm, owner):
    reveal_scene(actor=gm, scene=toll)
    conflict = play.open({storman: [5]}, scene=toll.pk)
    post_message(actor=owner, text="Stand aside!", character=storman.pk)
    post_message(actor=owner, text="Pizza?", kind=Message.Kind.TALK)
    post_message(actor=owner, text="Psst", character=storman.pk, to=[gm.pk])
    play.draw(storman, "Intimidate", 6)
    play.stand(storman)
    play.resolve()
    assert [(each.form, each.text) for each in passages(owner)[1:]] == [
        ("heading", "The Toll"),
        ("read_aloud", "A causeway."),
        ("stakes", "Entry."),
        ("speech", "Stand aside!"),
        ("prose", "Storman leaned on Intimidate, which bore the weight."),
        ("prose", "Storman got the better of the pikemen."),
        ("sequel", "WON"),
        ("clue", "Ears full of wax."),
    ]
    assert what_came_of(owner, conflict) == "Storman got the better of the pikemen. WON"


@pytest.mark.parametrize(
    ("revealed", "face", "clue", "shown"),
    [
        (False, 1, "Wax.", set()),
        (True, 6, "Wax.", {"causeway", "LOST"}),
        (True, 1, "Wax says this: the bell is a key", {"causeway", "WON"}),
    ],
)
def test_prep_is_told_only_as_far_as_it_was_played(
    play, toll, storman, gm, revealed, face, clue, shown
):
    play.story.scenes.update(revealed=revealed, clue=clue)
    play.open({storman: [face]}, scene=toll.pk)
    play.stand(storman)
    play.resolve()
    end_session(actor=gm, session=play.conflict.session)
    text = tale(gm) + repr(previously(gm))
    assert {w for w in ("causeway", "WON", "LOST", "Wax", "SECRET", "Abbot") if w in text} == shown


def test_the_ending_asks_after_the_villain(play, toll, storman, gm, owner):
    play.face(storman, 4, 4)
    assert 'value="the Abbot"' in Pages(gm).read("story_ending", play.story.pk)
    told = {"fate": "escaped", "villain": "the Abbot", "narration": "The water closed."}
    paid = {"offered": storman.pk, "pay": storman.pk, "confirm_unplayed": "on"}
    Pages(gm).act("end_story", play.story.pk, **told, **paid)
    assert Plot.objects.get().fate == "escaped"
    (chapter,) = Api(owner).get(f"campaigns/{gm.campaign_id}/chapters/")["results"]
    ending, narration = (each["text"] for each in chapter["passages"][-2:])
    assert ("the Abbot, who had slipped away" in ending, narration) == (True, "The water closed.")
    card = chapter["card"]
    assert [(each["life_lost"], each["rewards"]) for each in card["cast"]] == [(2, 4), (0, 4)]
    assert card["closest_call"] == "Storman lost 2 Life at a stroke."
    assert "Closest call" in Pages(owner).read("story", play.story.pk)
    undo(actor=gm)
    assert ("Abbot" in tale(owner), "The water closed." in tale(owner)) == (False, True)


def test_a_betrayal_and_a_death_are_remembered(play, storman, ysolde, gm, owner):
    play.open({ysolde: [4, 4], storman: [4, 4, 4, 4]}, title="The weir", foe="The eels")
    play.draw(ysolde, "Rivers", 6)
    play.cast(storman, "black", ysolde)
    for who in (storman, ysolde):
        play.stand(who)
    play.resolve(narration="Word " * 500)
    die(actor=owner, character=storman, confirm=True)
    end_session(actor=gm, session=play.conflict.session, narration="Long " * 500)
    assert {"betrayal", "death"} <= {each.form for each in passages(owner)}
    recap = previously(owner)
    turns = "Storman betrayed Ysolde with a black stone. Storman the Bold died facing the eels."
    assert recap.lines[0].startswith(turns)
    assert recap.lines[0].endswith("Ysolde came away wounded.")
    assert len(" ".join([*recap.lines, recap.recollection]).split()) <= 120
    history = Pages(owner).read("character_history", ysolde.pk)
    assert ("betrayed Ysolde" in history, "drew on" in history) == (True, False)
    assert "drew on" in Pages(owner).read("character_history", ysolde.pk, log=1)


def test_a_session_holds_what_came_after_it(play, storman, owner):
    session = an_evening(play, storman)
    an_interlude(owner)
    add_recollection(actor=owner, text="An afterthought.")
    alone, whole = passages(owner, session=session.pk), passages(owner)
    assert [each.seq for each in alone] == [each.seq for each in whole if each.session]
    page = Pages(owner).read("session", session.pk)
    assert ("An afterthought." in page, "Interlude" in page) == (True, True)


@pytest.mark.parametrize(("way", "onward"), [("after", "later"), ("before", "earlier")])
def test_turning_the_pages_tells_everything_once(play, storman, gm, way, onward):
    play.face(storman, 4)
    an_evening(play, storman)
    whole, seen = [(each.seq, each.form) for each in passages(gm)], []
    mark = 0 if way == "after" else gm.campaign.seq + 1
    while mark is not None:
        book = read_book(gm, Bookmark(**{way: mark}), most=2)
        seen += [(each.seq, each.form) for chapter in book.chapters for each in chapter.passages]
        mark = getattr(book, onward)
    assert sorted(seen) == sorted(whole)


def test_search_finds_the_telling_and_marks_the_undone(play, storman, gm):
    play.open({storman: [5]})
    play.draw(storman, "Bullied", 2, why="Herrings")
    undo(actor=gm)
    play.stand(storman)
    play.resolve()
    search = f"campaigns/{gm.campaign_id}/search/?q="
    (wound,) = Api(gm).get(search + "took+a+wound")["results"]
    assert f'id="{wound["url"].partition("#")[2]}"' in Pages(gm).get(wound["url"]).text
    assert [hit["undone"] for hit in Api(gm).get(search + "herrings")["results"]] == [False, True]


def test_the_dice_are_a_tap_away_and_words_can_be_mended(play, storman, owner):
    an_evening(play, storman)
    pages, row = Pages(owner), owner.campaign.recollections.get()
    assert "I glare at the sexton" in pages.read("conflict_dice", play.conflict.pk)
    assert "What happened?" in pages.read("conflict_dice", play.conflict.pk, write=1)
    assert "our rope" in pages.read("recollection", row.pk)
    pages.act("edit_recollection", row.pk, text="It was his rope.", base=row.text)
    assert "It was his rope." in tale(owner)


def test_an_interludes_episodes_are_told_in_the_vault(gm):
    play_heel(gm, script("campaign")["heel"])
    (note,) = (text for name, text in vault(gm).items() if name.startswith("Interludes/"))
    assert note.count("## Episode") == note.count("before Hobble the Magnificent, who chose *") == 5


def test_a_campaign_of_the_first_release_is_told_the_new_way(gm):
    file = Path(__file__).parents[1] / "releases/1.0.0/export.json.gz"
    then = json.loads(gzip.decompress(file.read_bytes()))
    arrived = Api(gm).post("campaigns/import/", **then)
    page = Pages(gm).read("chronicle", arrived["id"])
    text = tale(Membership.objects.get(campaign=arrived["id"], user=gm.user))
    assert "drew on" not in page
    assert all(die["why"] in text for die in then["dice"])
    assert all(row["text"] in text for row in then["recollections"])
    assert "The Ferry Dead" in page


def test_the_vault_dates_an_evening_where_it_was_played(play, storman, gm):
    session = an_evening(play, storman)
    gm.campaign.sessions.update(opened_at=datetime(2026, 11, 1, 1, tzinfo=UTC))
    chapter = "Chronicle/01 The Drowned Bell.md"
    assert f"Session {session.number}, 2026-11-01" in vault(gm)[chapter]
    assert "Session 1, 2026-10-31" in vault(gm, zone="America/New_York")[chapter]
    for zone in ("Mars/Olympus", "../x", "America", "a" * 300):
        assert (
            Api(gm).send("GET", f"campaigns/{gm.campaign_id}/vault/?zone={zone}").status_code == 400
        )


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("50%% off, or 20%%", r"50\%\% off, or 20\%\%"),
        ("$5 or $6", r"\$5 or \$6"),
        ("2d6*2 + 3*Life", r"2d6\*2 + 3\*Life"),
        ("![map](https://example.com/a%20b.png)", r"\![map](https://example.com/a%20b.png)"),
        ("==a== #1 <img src=x> ![[b]]", r"\=\=a\=\= \#1 \<img src=x> \![[b]]"),
        ("```mermaid\n$a$\n```", "```text\n$a$\n```"),
        (kept := "# Title\n\nTitle\n===\n\n**a** `$x$` \\$ [[US$ 5]]", kept),
    ],
)
def test_words_read_the_same_in_obsidian(typed, written):
    assert inert(typed) == written


@pytest.mark.parametrize(("foe", "named"), [("the pikemen", False), ("The Abbot", True)])
def test_a_recap_does_not_unmask_a_villain_whom_the_table_knows_as_a_friend(
    play, toll, storman, gm, owner, foe, named
):
    toll.notes, toll.foe = "The Abbot begs for your help.", foe
    toll.save()
    reveal_scene(actor=gm, scene=toll)
    conflict = play.open({storman: [1]})
    play.stand(storman)
    play.resolve()
    end_session(actor=gm, session=conflict.session)
    assert ("Abbot still to be faced" in " ".join(previously(owner).lines)) == named


def test_a_scene_revealed_in_a_draft_waits_for_its_own_chapter(gm, owner, story):
    scene = frame_story(actor=gm, title="Another").scenes.create(title="Soon", notes="A rumour.")
    reveal_scene(actor=gm, scene=scene)
    assert "A rumour." not in tale(owner)


def test_shelving_a_draft_does_not_end_the_chapter_that_is_being_played(gm, owner, story):
    told = tale(owner)
    abandon_story(actor=gm, story=frame_story(actor=gm, title="Another"))
    assert tale(owner) == told
    assert "Say how it ended" not in Pages(owner).read("chronicle", story.campaign_id)
    abandon_story(actor=gm, story=story)
    assert "breaks off" in tale(owner)
