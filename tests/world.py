"""The demo in the middle of its next evening, with one of everything, secrets included."""

from datetime import timedelta
from types import SimpleNamespace

from django.utils import timezone

from campaigns import demo
from campaigns.chronicle import commands as chronicle
from campaigns.clocks import commands as clocks
from campaigns.core.commands import invitations, members
from campaigns.core.commands.undo import undo
from campaigns.feed import commands as feed
from campaigns.handouts import commands as handouts
from campaigns.heel.commands import play
from campaigns.heel.commands.starting import NewHeel, start_game
from campaigns.joining.commands.returning import ask_to_return
from campaigns.journal.commands import entries, passages
from campaigns.models.campaign import Campaign
from campaigns.models.journal import Secrecy
from campaigns.models.plot import Plot
from campaigns.models.story import Scene
from campaigns.portraits import commands as portraits
from campaigns.portraits.pictures import make_portrait
from campaigns.stories.commands import drafts, encounters, prompts, scenes, stories
from campaigns.table.commands import casting, drawing, opening, tv
from campaigns.waiting.commands import set_next_evening
from campaigns.webhooks.signing import new_secret
from characters.commands.creation import create_character
from characters.commands.ownership import delete_character
from heartbreaker.accounts.models import User
from heartbreaker.rules.ratings import Token
from heartbreaker.rules.sheet import Category
from tests.chance import seeded
from tests.factories import AWKWARD_NAMES, STORMAN, MemberFactory, UserFactory
from tests.pictures import picture

GMS_SECRET, PLAYERS_SECRET = "zyzzyva", "quokkish"


@seeded()
def build_world():
    """`owner` plays Storman, and `other` plays Ysolde and keeps the player's secrets."""
    demo.install()
    User.objects.update(is_demo=False)
    campaign = Campaign.objects.get(name="The Salt Marches")
    gm, owner, other, third = campaign.members.all()
    storman, ysolde, bjorn = campaign.characters.all()
    world = SimpleNamespace(campaign=campaign, gm=gm, owner=owner, other=other, third=third)
    world.storman, world.ysolde, world.bjorn = storman, ysolde, bjorn
    world.story = campaign.stories.get(status="draft")
    for add in (_people, _prep, _journal, _once_public, _feed, _heel, _conflict):
        add(world)
    campaign.refresh_from_db()
    return world


def _people(world):
    gm, campaign = world.gm, world.campaign
    world.spectator = MemberFactory(campaign=campaign, role="spectator", name=AWKWARD_NAMES[0])
    world.removed, world.outsider = MemberFactory(campaign=campaign), MemberFactory(role="gm")
    members.remove_member(actor=gm, member=world.removed)
    world.deleted = create_character(actor=world.owner, sheet=STORMAN, notes=AWKWARD_NAMES[2])
    delete_character(actor=world.owner, character=world.deleted)
    portraits.set_portrait(actor=gm, sitter=world.storman, image=make_portrait(picture()))
    invitations.issue_reentry(actor=gm, member=world.third)
    code = campaign.invitations.get(kind="join").code
    world.returning = ask_to_return(code=code, member=world.third.pk, ticket="a browser")
    tv.share_table(actor=gm)
    set_next_evening(actor=gm, at=timezone.now() + timedelta(days=7))
    world.strangers_token = UserFactory().tokens.create(name="A bot", digest="0" * 64)
    world.webhook = campaign.webhooks.create(
        url=f"https://{GMS_SECRET}.test/hook-password",
        format="json",
        secret=new_secret(),
        sent_through=0,
    )


def _prep(world):
    gm, story = world.gm, world.story
    words = {"title": GMS_SECRET, "notes": GMS_SECRET}
    world.encounter = story.encounters.get(name="Necromancer")
    encounters.prepare_encounter(actor=gm, encounter=world.encounter, stones=3, **words)
    world.scene = scenes.add_scene(actor=gm, story=story, encounters=[world.encounter.pk], **words)
    scenes.plan_stones(actor=gm, scene=world.scene, stones={world.ysolde.pk: 1})
    world.prompt = prompts.add_prompt(
        actor=gm, category=Category.PROFESSION, title=GMS_SECRET, text=f"{GMS_SECRET} {{trait}}"
    )
    drafts.draft_story(actor=gm, story=story, scenes=4, seed=1)
    world.revealed = scenes.add_scene(actor=gm, story=story, title="The bell tower")
    scenes.reveal_scene(actor=gm, scene=world.revealed)
    story.scenes.filter(revealed=True).update(**dict.fromkeys(Scene.SECRET, GMS_SECRET))
    secrets = dict.fromkeys(("aim", "secret", "doom_3", "notes"), GMS_SECRET)
    Plot.objects.update_or_create(story=story, defaults={"kind": "delve", **secrets})
    stories.start_story(actor=gm, story=story)
    world.draft = stories.frame_story(actor=world.owner, title=AWKWARD_NAMES[1])


def _journal(world):
    world.entry = entries.write_entry(actor=world.owner, name="Hobble’s comics", text="Lurid.")
    world.passage = world.entry.passages.get()
    for author, secrecy, word in [
        (world.gm, Secrecy.GM, GMS_SECRET),
        (world.other, Secrecy.OWN, PLAYERS_SECRET),
    ]:
        text, tie = (
            f"{word} @Tam @Storman the Bold",
            world.ysolde.traits.get(name__startswith="Tam"),
        )
        hidden = entries.write_entry(
            actor=author, name=word, text=text, secrecy=secrecy, trait=tie.pk
        )
        portraits.set_portrait(actor=author, sitter=hidden, image=make_portrait(picture()))
        passages.add_passage(actor=author, entry=world.entry, text=f"@{word}", secrecy=secrecy)
        gone = entries.write_entry(actor=author, name=f"Old {word}", text=word, secrecy=secrecy)
        entries.delete_entry(actor=author, entry=gone)
    world.recollection = chronicle.add_recollection(actor=world.owner, text="It rained.")
    for colour in ("blue", "red"):
        portraits.set_portrait(
            actor=world.owner, sitter=world.entry, image=make_portrait(picture(colour=colour))
        )
    passages.edit_passage(actor=world.owner, passage=world.passage, text="Lurid, and late.")
    world.version = world.passage.versions.get()
    world.earlier_portrait = world.entry.earlier_portraits.get()


def _once_public(world):
    """What was shown by mistake, and then hidden, renamed or removed."""
    gm, other, story = world.gm, world.other, world.story
    for end in ("hidden", "renamed", "removed"):
        scene = scenes.add_scene(actor=gm, story=story, title=f"{GMS_SECRET} {end}")
        scenes.reveal_scene(actor=gm, scene=scene)
        scenes.edit_scene(actor=gm, scene=scene, notes=GMS_SECRET)
        if end == "removed":
            scenes.remove_scene(actor=gm, scene=scene)
            continue
        scenes.reveal_scene(actor=gm, scene=scene, revealed=False)
        if end == "renamed":
            scenes.edit_scene(actor=gm, scene=scene, title="The ford", notes="Shallow.")
            scenes.reveal_scene(actor=gm, scene=scene)
    for keeper, word, secrecy in [(gm, GMS_SECRET, "gm"), (other, PLAYERS_SECRET, "own")]:
        entry = entries.write_entry(actor=keeper, name=f"Once {word}", text=word)
        entries.edit_entry(actor=world.owner, entry=entry, kind="person")
        entries.edit_entry(actor=keeper, entry=entry, secrecy=secrecy)
    cleaned = passages.add_passage(actor=gm, entry=world.entry, text=f"He is {GMS_SECRET}.")
    passages.edit_passage(actor=gm, passage=cleaned, secrecy=Secrecy.GM)
    passages.edit_passage(actor=gm, passage=cleaned, text="He is late.", secrecy=Secrecy.PUBLIC)
    struck = entries.write_entry(actor=world.owner, name=f"Struck {GMS_SECRET}", text="Mine.")
    passages.add_passage(actor=gm, entry=struck, text=GMS_SECRET)
    entries.delete_entry(actor=gm, entry=struck)


def _feed(world):
    owner, third = world.owner, world.third
    world.message = feed.post_message(actor=owner, text="Onward!", character=world.storman.pk)
    world.whisper = feed.post_message(actor=third, text=PLAYERS_SECRET, to=[world.other.pk])
    feed.post_message(actor=world.gm, text=GMS_SECRET, kind="narration", to=[third.pk])
    world.clock = clocks.add_clock(actor=world.gm, name="The tide", shown=True)
    clocks.change_clock(
        actor=world.gm, clock=clocks.add_clock(actor=world.gm, name=GMS_SECRET), filled=1
    )
    clocks.change_doom(actor=world.gm, story=world.story, filled=1, shown=True)
    image = handouts.prepare_picture(world.gm, picture())
    world.map = handouts.show_picture(actor=world.gm, image=image, title="A map")
    world.handout = handouts.show_entry(actor=world.gm, entry=world.entry.pk)


def _heel(world):
    slips = [f"Thing {number}" for number in range(10)]
    new = NewHeel("hero", "Captain Weir", slips=slips, mode="one_device")
    world.game = start_game(actor=world.owner, new=new)
    play.deal(actor=world.owner, game=world.game)
    play.draw(actor=world.owner, game=world.game)
    play.stake(actor=world.owner, game=world.game, tokens=[1, 0])


def _conflict(world):
    gm, storman, ysolde = world.gm, world.storman, world.ysolde
    world.conflict = conflict = opening.open_conflict(
        actor=gm,
        story=world.story,
        against=[opening.Opposition(storman.pk, 3), opening.Opposition(ysolde.pk, 2)],
        encounters=[world.encounter.pk],
        scene=world.scene.pk,
    )
    world.session, world.trait = conflict.session, storman.traits.get(name="Dark Lore")
    for _ in range(2):
        drawing.draw(actor=gm, conflict=conflict, character=storman.pk, trait=world.trait.pk)
    undo(actor=gm)
    casting.cast(
        actor=world.other,
        conflict=conflict,
        character=ysolde.pk,
        target=storman.pk,
        kind=Token.WHITE,
    )
