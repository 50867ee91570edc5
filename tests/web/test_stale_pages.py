"""A tap on a page that has fallen behind is refused, if it would not do what that page showed."""

from datetime import timedelta
from html.parser import HTMLParser

import pytest
from django.urls import reverse
from django.utils import timezone

from campaigns.chronicle.commands import edit_recollection
from campaigns.clocks.commands import change_clock, change_doom
from campaigns.computer.commands import running
from campaigns.core.commands import invitations
from campaigns.feed.commands import edit_message
from campaigns.journal.commands.passages import edit_passage
from campaigns.portraits.commands import set_portrait
from campaigns.portraits.pictures import make_portrait
from campaigns.stories.commands import casts, drafts, prompts, scenes
from campaigns.table.commands import drawing, opening, pausing, resolving, sessions, tv
from campaigns.waiting.commands import set_next_evening
from tests.checks import then_undone
from tests.clients import Pages
from tests.factories import CharacterFactory
from tests.pictures import picture


class Forms(HTMLParser):
    """Each form's address, with the fields that it would send untouched."""

    def __init__(self, html):
        super().__init__()
        self.forms, self.named, self.open = [], {}, []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        said = dict(attributes)
        if tag == "form":
            self.open = self.named.setdefault(said.get("id") or len(self.forms), [])
            self.forms.append((said.get("action"), self.open))
        elif tag == "input" and (said.get("type") == "hidden" or "checked" in said):
            fields = self.named.setdefault(said["form"], []) if "form" in said else self.open
            fields.append((said["name"], said["value"]))


def check(member, page, act, meanwhile, **tapped):
    """The same tap works while the page is true, and then does nothing and says why."""
    pages, sent = Pages(member), {}
    address = reverse(act[0], args=[act[1].pk])
    html = pages.read(page[0], page[1].pk, **(page[2] if page[2:] else {}))
    for name, value in [fields for to, fields in Forms(html).forms if to == address][-1]:
        sent.setdefault(name, []).append(value)
    with then_undone():
        assert pages.act(act[0], act[1].pk, **sent | tapped).status_code < 300
    meanwhile()
    logged = member.campaign.events.count()
    reply = pages.act(act[0], act[1].pk, **sent | tapped)
    assert (reply.status_code, member.campaign.events.count()) == (409, logged)
    assert 'data-code="out_of_date"' in reply.text


def stand(w, who):
    drawing.stand(actor=w.gm, conflict=w.conflict, character=who.pk)


def tick_a_clock(w):
    def tick():
        change_clock(actor=w.gm, clock=w.clock, filled=3)

    return ("table", w.campaign), ("change_clock", w.clock), tick, {"filled": 1}


def tick_the_doom(w):
    def tick():
        change_doom(actor=w.gm, story=w.story, filled=3)

    return ("clocks", w.campaign), ("change_doom", w.story), tick, {"filled": 2}


def lift_a_pause(w):
    def pause_again():
        pausing.lift_pause(actor=w.gm)
        pausing.pause(actor=w.other)

    pausing.pause(actor=w.owner)
    return ("table", w.campaign), ("lift_pause", w.campaign), pause_again, {}


def resolve_all(w):
    stand(w, w.storman)
    return ("table", w.campaign), ("resolve_conflict", w.conflict), lambda: stand(w, w.ysolde), {}


def resolve_one(w, page="table", **tapped):
    def lose_by_more():
        against = opening.Opposition(w.ysolde.pk, 2)
        opening.spend_stones(actor=w.gm, conflict=w.conflict, against=against)
        w.conflict.contests.get(character=w.ysolde).dice.update(face=6)
        stand(w, w.ysolde)

    w.conflict.contests.get(character=w.ysolde).dice.update(face=6)
    stand(w, w.ysolde)
    who = {"character": w.ysolde.pk}
    shown = (page, w.campaign if page == "table" else w.conflict, who)
    return shown, ("resolve_conflict", w.conflict), lose_by_more, who | tapped


def spare_all_that_is_owed(w):
    return resolve_one(w, "sparing", spare=2)


def end_a_session(w):
    def sit_down():
        late = CharacterFactory(owner=w.third)
        sessions.take_seat(actor=w.gm, session=w.session, character=late.pk)

    resolving.void_conflict(actor=w.gm, conflict=w.conflict)
    return ("session", w.session), ("end_session", w.session), sit_down, {}


def end_a_story(w):
    def join():
        casts.join_story(actor=w.gm, story=w.story, character=CharacterFactory(owner=w.third))

    resolving.void_conflict(actor=w.gm, conflict=w.conflict)
    return ("story_ending", w.story), ("end_story", w.story), join, {"confirm_unplayed": "on"}


def undo_a_draft(w):
    def again():
        drafts.draft_story(actor=w.gm, story=w.story, seed=2)

    return ("story", w.story), ("undo_draft", w.story), again, {}


def move_a_scene_up(w):
    def first():
        scenes.move_scene(actor=w.gm, scene=w.revealed, number=1)

    return ("story", w.story), ("move_scene", w.revealed), first, {"number": 3}


def move_a_scene_among_others_that_have_moved(w):
    scenes.move_scene(actor=w.gm, scene=w.revealed, number=1)
    last = [scenes.add_scene(actor=w.gm, story=w.story) for _ in range(2)][-1]

    def reorder():
        scenes.move_scene(actor=w.gm, scene=last, number=2)

    return ("story", w.story), ("move_scene", w.revealed), reorder, {"number": 2}


def reveal_a_scene(w):
    scenes.move_scene(actor=w.gm, scene=w.revealed, number=1)
    scenes.reveal_scene(actor=w.gm, scene=w.revealed, revealed=False)

    def reword():
        scenes.edit_scene(actor=w.gm, scene=w.revealed, notes="The abbot is the killer.")

    page = ("story_scenes", w.story, {"scene": w.revealed.pk})
    return page, ("reveal_scene", w.revealed), reword, {}


def weave_elsewhere(w):
    return lambda: scenes.weave(actor=w.gm, scene=w.revealed, encounters=[w.encounter.pk])


def weave_what_is_in_no_scene(w):
    scenes.unweave(actor=w.gm, encounter=w.encounter)
    ticked = {"encounters": w.encounter.pk}
    return ("story_scenes", w.story), ("weave_scene", w.story), weave_elsewhere(w), ticked


def take_out_of_a_scene(w):
    row = w.encounter
    return ("encounter_prep", row), ("unweave_encounter", row), weave_elsewhere(w), {}


def make_an_invitation(w):
    w.campaign.invitations.filter(kind="watch").delete()

    def make():
        invitations.invite(actor=w.gm, role="spectator")

    return ("campaign_settings", w.campaign), ("invite", w.campaign), make, {}


def make_a_reentry_link(w):
    w.campaign.invitations.filter(kind="reentry").delete()

    def make():
        invitations.issue_reentry(actor=w.gm, member=w.third)

    return ("campaign_settings", w.campaign), ("issue_reentry", w.third), make, {}


def make_a_tv_link(w):
    tv.revoke_table_link(actor=w.gm)

    def make():
        tv.share_table(actor=w.gm)

    return ("table_evening", w.campaign), ("share_table", w.campaign), make, {}


def call_off_an_evening(w):
    def move():
        set_next_evening(actor=w.gm, at=timezone.now() + timedelta(9))

    return ("campaign", w.campaign), ("clear_next_evening", w.campaign), move, {}


def remove_a_passage(w):
    def edit():
        edit_passage(actor=w.owner, passage=w.passage, text="New.")

    return ("entry", w.entry), ("remove_passage", w.passage), edit, {}


def remove_a_recollection(w):
    row = w.recollection

    def edit():
        edit_recollection(actor=w.owner, recollection=row, text="New.")

    return ("recollection", row), ("remove_recollection", row), edit, {}


def remove_a_message(w):
    def edit():
        edit_message(actor=w.owner, message=w.message, text="New.")

    return ("mend_message", w.message), ("remove_message", w.message), edit, {}


def remove_a_prompt(w):
    def edit():
        prompts.edit_prompt(actor=w.gm, prompt=w.prompt, text="New.")

    return ("campaign_prompts", w.campaign), ("remove_prompt", w.prompt), edit, {}


def remove_a_portrait(w):
    def change():
        set_portrait(actor=w.owner, sitter=w.entry, image=make_portrait(picture(size=(30, 50))))

    return ("entry", w.entry), ("set_entry_portrait", w.entry), change, {}


def skip_a_message(w):
    hook = w.campaign.webhooks.filter(pk=w.webhook.pk)
    hook.update(failures=1)

    def get_through():
        hook.update(sent_through=5)

    return ("campaign_webhooks", w.campaign), ("skip_delivery", w.webhook), get_through, {}


def try_their_nature(w):
    def rate(good):
        w.ysolde.ratings = {"good": good, "evil": 2, "law": 0, "chaos": 0}
        w.ysolde.save(update_fields=["ratings"])

    rate(3)
    return ("at_a_glance", w.ysolde), ("try_nature", w.ysolde), lambda: rate(1), {"deed": "cruel"}


@pytest.mark.parametrize(
    "tap",
    [
        *(tick_a_clock, tick_the_doom, lift_a_pause, resolve_all, resolve_one),
        *(spare_all_that_is_owed, end_a_session, end_a_story, undo_a_draft, move_a_scene_up),
        *(make_an_invitation, make_a_reentry_link, make_a_tv_link, call_off_an_evening),
        *(remove_a_passage, remove_a_recollection, remove_a_message, remove_a_prompt),
        *(remove_a_portrait, skip_a_message, reveal_a_scene),
        move_a_scene_among_others_that_have_moved,
        *(weave_what_is_in_no_scene, take_out_of_a_scene, try_their_nature),
    ],
)
def test_a_stale_tap_is_refused(world, tap):
    page, act, meanwhile, tapped = tap(world)
    check(world.gm, page, act, meanwhile, **tapped)


@pytest.mark.parametrize("woven", [False, True], ids=["reworded", "woven into"])
@pytest.mark.parametrize("page", ["table", "new_conflict"])
def test_a_scene_is_played_only_as_it_read(world, page, woven):
    gm, story = world.gm, world.story
    resolving.void_conflict(actor=gm, conflict=world.conflict)
    scene = scenes.add_scene(actor=gm, story=story, title="The crypt", notes="A stair.")
    scenes.move_scene(actor=gm, scene=scene, number=1)

    def reword():
        scenes.edit_scene(actor=gm, scene=scene, notes="The abbot is the killer.")

    def weave():
        scenes.weave(
            actor=gm, scene=scene, encounters=[story.encounters.filter(played=False)[0].pk]
        )

    shown = (page, world.campaign if page == "table" else story, {"scene": scene.pk})
    check(gm, shown, ("play_scene", story), weave if woven else reword, adjusted="")


def test_a_scene_spends_only_the_stones_that_were_listed(gm, story, storman):
    scene = scenes.add_scene(actor=gm, story=story)

    def plan():
        scenes.plan_stones(actor=gm, scene=scene, stones={storman.pk: 4})

    check(gm, ("table", gm.campaign), ("play_scene", story), plan)


def test_next_scene_does_not_end_the_story(world):
    owner = world.owner
    hero = CharacterFactory(owner=owner)
    story = running.frame_for_computer(actor=owner, title="Alone", characters=[hero.pk])

    def play_a_scene():
        running.call_next(actor=owner, story=story)
        drawing.stand(actor=owner, conflict=story.conflicts.last(), character=hero.pk)

    check(owner, ("story", story), ("call_next", story), play_a_scene)


def test_beside_the_computers_story_the_gm_is_shown_their_own(world):
    resolving.void_conflict(actor=world.gm, conflict=world.conflict)
    hero = CharacterFactory(owner=world.owner)
    story = running.frame_for_computer(actor=world.owner, title="Alone", characters=[hero.pk])
    running.call_next(actor=world.owner, story=story)
    page = Pages(world.gm).read("table", world.campaign.pk)
    assert f"<h1>{world.story.title}</h1>" in page
    assert "Call it off" not in page
