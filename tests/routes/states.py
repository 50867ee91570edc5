"""States of the world that an act may need. Each begins from the world as it is built.

A route is tried on the world's usual row, so a state may put another row in that one's place,
or in `rows_of` give a role rows of its own.
"""

from django.contrib.auth.tokens import default_token_generator

from campaigns.computer.commands.running import call_next
from campaigns.core.commands import campaigns, ruleset
from campaigns.heel.commands import play, starting
from campaigns.joining.commands.accepting import accept_as_guest
from campaigns.journal.commands import entries, passages
from campaigns.models.campaign import Invitation
from campaigns.models.journal import Secrecy
from campaigns.stories.commands import casts, drafts, scenes
from campaigns.table.commands import drawing, resolving, sessions
from campaigns.webhooks import address, transport
from characters.commands.boxes import check_box
from characters.commands.retirement import retire_character
from characters.commands.storing import pay
from heartbreaker.accounts.models import Server, User
from tests.clients import Api
from tests.computer.playing import framed
from tests.factories import CharacterFactory, MemberFactory, StoryFactory, UserFactory
from tests.heel import games
from tests.table.play import Play, with_options

PASSWORD = "a long enough password"
SMALL_SHEET = "Ann\nKnowledge: Rivers [ ][ ]\nLife [ ][ ]"


def as_built(w):
    """A conflict is open, and the hero of a game of Achilles' Heel is to pick a slip."""


def stopped(w):
    drawing.stand(actor=w.owner, conflict=w.conflict, character=w.storman.pk)


def between_conflicts(w):
    resolving.void_conflict(actor=w.gm, conflict=w.conflict)


def at_deaths_door(w):
    between_conflicts(w)
    w.storman = CharacterFactory(owner=w.owner, sheet="Ann\nKnowledge: Rivers [ ][ ]\nLife [ ]")
    casts.join_story(actor=w.gm, story=w.story, character=w.storman)
    Play(w.gm, w.story, w.dice).face(w.storman, 6)


def sitting_out(w):
    between_conflicts(w)
    casts.sit_out(actor=w.gm, story=w.story, character=w.storman)


def between_sessions(w):
    between_conflicts(w)
    sessions.end_session(actor=w.gm, session=w.session)


def retired(w):
    between_conflicts(w)
    retire_character(actor=w.owner, character=w.storman)


def between_stories(w):
    """Everyone who may play has a new character, of whom the owner's stands in for Storman."""
    w.own = {
        member.pk: CharacterFactory(owner=member, sheet=SMALL_SHEET)
        for member in (w.gm, w.owner, w.other)
    }
    w.storman = w.own[w.owner.pk]
    pay(w.storman, 1, "A gift")
    w.storman.save()


def on_their_honour(w):
    between_stories(w)
    with_options(w.campaign, honour=True)


def each_has_acted(w):
    between_stories(w)
    for character in w.own.values():
        trait = character.traits.get(name="Rivers").pk
        check_box(actor=character.owner, character=character, trait=trait)


def story_drafted(w):
    between_stories(w)
    w.story = StoryFactory(campaign=w.campaign, characters=[w.storman])
    drafts.draft_story(actor=w.gm, story=w.story, seed=1)
    w.encounter = w.story.encounters.exclude(scene=None).first()
    w.scene = w.encounter.scene


def computers_story(w):
    between_stories(w)
    w.story = framed(*w.own.values())


def computers_scene(w):
    computers_story(w)
    call_next(actor=w.owner, story=w.story)


def things_deleted(w):
    w.storman = w.deleted
    entries.delete_entry(actor=w.owner, entry=w.entry)


def scene_removed(w):
    scenes.remove_scene(actor=w.gm, scene=scenes.add_scene(actor=w.gm, story=w.story))
    w.removal = w.story.events.latest("seq").seq


def passage_removed(w):
    """A player can put back only what they worded last."""
    others = passages.add_passage(actor=w.other, entry=w.entry, text="Dog-eared.")
    for passage in (w.passage, others):
        passages.remove_passage(actor=w.gm, passage=passage)
    w.rows_of = {"other": {"passage": others}, "owner": {"passage": w.passage}}


def another_campaign(w):
    w.elsewhere = MemberFactory(user=w.gm.user, role="gm").campaign


def exported(w):
    """Another campaign, which is quick to import, with a character and a private note."""
    character, api = CharacterFactory(owner=w.outsider), Api(w.outsider)
    entries.write_entry(actor=w.outsider, name="Mine", text="Hush.", secrecy=Secrecy.OWN)
    w.campaign_file = api.send("GET", f"campaigns/{w.outsider.campaign_id}/export/").getvalue()
    w.character_file = api.send("GET", f"characters/{character.pk}/export/").getvalue()


def category_added(w):
    ruleset.add_category(actor=w.gm, name="Oaths")


def campaign_deleted(w):
    campaigns.delete_campaign(actor=w.gm)


def no_demo_links(w):
    w.campaign.invitations.filter(kind=Invitation.Kind.DEMO).delete()


def heel_at(phase):
    def state(w):
        w.game = games.started(w.owner, mode="one_device")
        games.play_until(phase, w.game, w.owner, w.owner)

    state.__name__ = f"heel_at_{phase}"
    return state


def heel_over(w):
    play.concede(actor=w.owner, game=w.game, role="hero")


def heel_seat_free(w):
    w.game = games.started(w.third)


def heel_with_a_guest(w):
    new = starting.NewHeel("hero", "Starling")
    member, w.game = starting.start_alone(user=w.owner.user, new=new)
    accept_as_guest(
        code=member.campaign.invitations.get(kind=Invitation.Kind.SEAT).code, persona="Rook"
    )


def receiver_listening(w):
    """Nothing is looked up or sent. One message has failed."""
    w.patch(address, "resolve", lambda host: ["127.0.0.1"])
    w.patch(transport, "post", lambda *message, **options: transport.Reply(204))
    Server.objects.update_or_create(pk=1, defaults={"private_webhooks": True})
    w.campaign.webhooks.update(failures=1)


def all_guests(w):
    User.objects.update(is_guest=True)


def all_with_passwords(w):
    Server.objects.update_or_create(pk=1, defaults={"open_registration": True})
    for member in (w.gm, w.owner, w.other, w.spectator, w.removed, w.outsider):
        member.user.is_guest = False
        member.user.set_password(PASSWORD)
        member.user.save()


def server_unclaimed(w):
    Server.objects.update_or_create(pk=1, defaults={"owner_code": "unused"})
    w.parts = {"code": "unused"}


def password_forgotten(w):
    user = UserFactory()
    w.parts = {"account": user.pk, "code": default_token_generator.make_token(user)}


def gm_owns_the_server(w):
    no_demo_links(w)
    User.objects.filter(pk=w.gm.user_id).update(is_owner=True)
    User.objects.filter(pk=w.outsider.user_id).update(is_guest=True)
    w.strangers_token = w.gm.user.tokens.create(name="A bot", digest="1" * 64)
