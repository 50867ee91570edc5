import re

import pytest

from campaigns.chronicle.commands import add_recollection, edit_recollection, remove_recollection
from campaigns.chronicle.queries.book import read_book
from campaigns.chronicle.queries.previously import previously
from campaigns.chronicle.queries.reading import Bookmark, read_chronicle
from campaigns.core.commands.undo import undo
from campaigns.core.queries.log import read_log
from campaigns.stories.commands.endings import abandon_story
from campaigns.stories.commands.scenes import add_scene, reveal_scene
from campaigns.stories.commands.stories import start_story
from campaigns.table.commands.opening import Opposition
from campaigns.table.commands.resolving import void_conflict
from campaigns.table.commands.scenes import play_scene
from campaigns.table.commands.sessions import end_session, open_session
from characters.commands.boxes import check_box
from characters.commands.spending import spend_reward
from characters.queries.growth import growth
from heartbreaker.compat.chronicle import chapters
from heartbreaker.rules.rewards import Order
from tests.checks import refused
from tests.clients import Pages
from tests.factories import StoryFactory
from tests.journal.memories import a_journal, an_evening, an_interlude, chatter


def told(viewer, **place):
    viewer.campaign.refresh_from_db()
    return " ".join(line.text for line in read_chronicle(viewer, Bookmark(**place)).lines)


def check(character, trait):
    check_box(actor=character.owner, character=character, trait=character.traits.get(name=trait).pk)


def test_it_tells_the_evening_by_story_and_session(play, storman, gm, owner, spectator):
    a_journal(gm, owner)
    session = an_evening(play, storman)
    an_interlude(owner)
    tale = told(spectator)
    assert tale.index("began") < tale.index("I glare at the sexton") < tale.index("our rope")
    assert "journal" not in tale
    assert told(gm) == tale
    first, last = chapters(read_chronicle(spectator, Bookmark()))
    assert (first.story, [part.session for part in first.parts]) == (play.story, [None, session])
    assert (last.story, last.parts[-1].last.kind) == (None, "heel.ended")
    assert "began, with" in tale
    assert "began, with" not in told(gm, session=session.pk)
    assert "our rope" in told(gm, story=play.story.pk)


def test_the_dice_are_left_to_the_log(play, storman, gm):
    conflict = play.open({storman: [5]}, title="The bell tower", stakes="The rope.")
    play.draw(storman, "Intimidate", 3, why="I glare")
    play.stand(storman)
    play.resolve()
    gm.campaign.refresh_from_db()
    lines = read_chronicle(gm, Bookmark(session=conflict.session_id)).lines
    assert [(line.title, line.text) for line in lines] == [
        ("The bell tower", "A conflict began for Storman the Bold. At stake: The rope."),
        ("", "Storman the Bold drew on Intimidate, in vain. “I glare”"),
        ("", "Storman the Bold lost, and checked 1 Life."),
    ]
    assert (
        read_log(gm).events[0].text
        == "Storman the Bold lost with 0 successes against 1, and checked 1 Life."
    )


def test_what_is_undone_or_hidden_again_is_not_told(story, storman, gm, owner):
    check(storman, "Intimidate")
    reveal_scene(actor=gm, scene=(scene := add_scene(actor=gm, story=story, title="Ambush")))
    assert all(word in told(owner) for word in ("Intimidate", "Ambush"))
    undo(actor=owner)
    reveal_scene(actor=gm, scene=scene, revealed=False)
    assert not any(word in told(owner) for word in ("Intimidate", "Ambush"))
    assert not [event for event in read_log(owner).events if "Ambush" in event.text]


def test_anyone_adds_to_it_where_they_choose(play, storman, gm, owner, spectator):
    an_evening(play, storman)
    added = add_recollection(actor=spectator, text="It rained.", after=1)
    assert told(owner).index("It rained.") < told(owner).index("A conflict began")
    with refused("not_yours"):
        edit_recollection(actor=gm, recollection=added, text="It snowed.")
    with refused("not_yours"):
        remove_recollection(actor=owner, recollection=added)
    with refused("not_found"):
        add_recollection(actor=owner, text="Soon.", after=999)
    remove_recollection(actor=gm, recollection=added)
    assert "It rained." not in told(owner)


def test_a_chapter_can_be_added_to_after_its_last_line_is_hidden(story, gm, owner):
    def add(text):
        page = Pages(owner).read("chronicle", gm.campaign_id)
        after = re.findall(r'name="after" value="(\d+)"', page)[-1]
        return Pages(owner).act("add_recollection", gm.campaign_id, text=text, after=after)

    reveal_scene(actor=gm, scene=(scene := add_scene(actor=gm, story=story, title="Ambush")))
    add("It rained.")
    reveal_scene(actor=gm, scene=scene, revealed=False)
    assert add("It snowed.").status_code == 204
    assert told(owner, story=story.pk).endswith("It rained. It snowed.")


def test_what_was_said_of_a_conflict_outlasts_its_hidden_scene(story, storman, gm, owner):
    scene = add_scene(actor=gm, story=story, title="Ambush")
    conflict = play_scene(
        actor=gm, story=story, scene=scene.pk, against=[Opposition(storman.pk, 1)]
    )
    void_conflict(actor=gm, conflict=conflict)
    add_recollection(actor=owner, text="We talked it out.", conflict=conflict.pk)
    for revealed in (True, False, True):
        reveal_scene(actor=gm, scene=scene, revealed=revealed)
        assert Pages(owner).read("chronicle", gm.campaign_id).count("We talked it out.") == 1


def test_an_addition_joins_a_session_that_has_only_just_opened(play, storman, gm, owner):
    an_evening(play, storman)
    session = open_session(actor=gm)
    assert add_recollection(actor=owner, text="We met at the inn.").session == session


def test_an_addition_begun_on_a_sessions_page_stays_with_it(gm, owner):
    session = open_session(actor=gm)
    page = Pages(owner).read("session", session.pk)
    hidden = dict(re.findall(r'name="(after|session)" value="(\d*)"', page))
    end_session(actor=gm, session=session)
    open_session(actor=gm)
    Pages(owner).act("add_recollection", gm.campaign_id, text="We ate late.", **hidden)
    assert gm.campaign.recollections.get().session == session


def test_an_addition_stays_under_its_chapter_while_another_story_runs(story, bjorn, gm):
    aside = StoryFactory(campaign=gm.campaign, characters=[bjorn])
    start_story(actor=gm, story=aside)
    abandon_story(actor=gm, story=aside)
    an_interlude(gm)
    gm.campaign.refresh_from_db()
    after = read_book(gm, Bookmark()).chapters[-1].after
    add_recollection(actor=gm, text="It came to nothing.", after=after)
    gm.campaign.refresh_from_db()
    assert read_book(gm, Bookmark()).chapters[-1].passages[-1].text == "It came to nothing."


def test_rewording_that_changes_nothing_is_not_logged(gm):
    added = add_recollection(actor=gm, text="It rained.")
    edit_recollection(actor=gm, recollection=added, text="It rained.")
    assert not gm.campaign.events.filter(kind="chronicle.edited")


@pytest.mark.parametrize(("way", "onward"), [("after", "later"), ("before", "earlier")])
def test_paging_either_way_tells_each_line_once(play, storman, gm, way, onward):
    an_evening(play, storman)
    chatter(gm, 100, kind="prep.changed")
    chatter(gm, 5)
    add_recollection(actor=gm, text="The end.")
    whole, lines = read_chronicle(gm, Bookmark()).lines, []
    mark = 0 if way == "after" else gm.campaign.seq + 1
    while mark is not None:
        stretch = read_chronicle(gm, Bookmark(**{way: mark}), most=2)
        lines, mark = lines + stretch.lines, getattr(stretch, onward)
    assert sorted(lines, key=lambda line: line.seq) == whole


def test_previously_recalls_the_last_session_that_ended(play, storman, other):
    assert previously(other) is None
    an_evening(play, storman)
    recap = previously(other)
    assert (recap.number, len(recap.lines)) == (1, 2)
    assert recap.lines[0] == "“The bell tower” ended in victory. “The Drowned Bell” ended well."
    assert "No story is left open" in recap.lines[-1]
    assert "our rope" in recap.recollection


def test_growth_compares_each_story_with_today(play, storman, owner):
    an_evening(play, storman)
    trait = storman.traits.get(name="Intimidate").pk
    spend_reward(actor=owner, character=storman, order=Order("add_box", trait=trait))
    steps = [(m.title, m.boxes, m.life, m.stones, m.award) for m in growth(owner, storman)]
    assert steps == [("The Drowned Bell", 30, 4, 15, 4), ("Now", 31, 4, 17, 0)]


def test_the_log_offers_only_the_undos_that_would_work(story, storman, ysolde, gm, spectator):
    check(storman, "Intimidate")
    check(storman, "Bullied")
    check(ysolde, "Rivers")
    viewers = (storman.owner, ysolde.owner, gm, spectator)
    for viewer in viewers:
        viewer.campaign.refresh_from_db()
    last = gm.campaign.seq
    assert [read_log(v).undoable for v in viewers] == [{last - 1}, {last}, {last - 1, last}, set()]


def test_the_log_is_paged_latest_first(gm):
    chatter(gm, 70)
    first = read_log(gm)
    second = read_log(gm, first.older)
    assert [event.seq for event in first.events + second.events] == list(range(70, 0, -1))
    assert second.older is None
