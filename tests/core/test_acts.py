"""What every command gets from `@command`, tried on a command of the test's own."""

from dataclasses import replace

import pytest
from django.utils import timezone

from campaigns.core.act import command, record
from campaigns.core.commands.undo import undo
from campaigns.core.queries.events import events
from campaigns.models.campaign import Membership, Role
from campaigns.models.event import Audience, Undo
from campaigns.stories.commands.plans import follow_sheets
from characters.commands.storing import pay, refresh_boxes, store_sheet
from characters.models import Character
from characters.queries.values import sheet_of
from heartbreaker.rules.errors import Forbidden, Missing, Problem, Refusal
from tests.checks import race, refused, state_of_play
from tests.clients import Api, Pages


@command
def change(*, actor, character, how=lambda character: None, **said):
    how(character)
    follow_sheets(actor.campaign)
    return record("test", "Something happened.", characters=[character], **said)


def earn(character):
    pay(character, 1, "A gift")


def upheave(character):
    sheet = sheet_of(character)
    store_sheet(
        character, replace(sheet, name="Y", traits=sheet.traits[3:], items=(), ratings=None)
    )
    refresh_boxes([character])
    character.deleted_at = character.created_at = timezone.now()
    earn(character)


def test_undo_puts_back_what_was_made_changed_and_removed(gm, ysolde):
    before = state_of_play()
    change(actor=gm, character=ysolde, how=upheave, undo=Undo.GM)
    assert state_of_play() != before
    assert undo(actor=gm).text == "Gwen undid this: Something happened."
    assert state_of_play() == before
    assert [event.undone for event in events(gm)] == [True, False]


def test_prep_survives_the_removal_and_return_of_its_trait(gm, draft, ysolde):
    draft.encounters.filter(name="Patient").update(notes="A long wait")
    change(actor=gm, character=ysolde, how=upheave, undo=Undo.GM)
    assert draft.encounters.filter(lapsed=False).count() == 6
    undo(actor=gm)
    assert draft.encounters.get(name="Patient", lapsed=False).notes == "A long wait"
    draft.refresh_from_db()
    assert draft.pool == 15 + 22


def test_a_refused_command_leaves_nothing(gm, storman):
    def fail(character):
        earn(character)
        raise Refusal("no", "No.")

    before = state_of_play()
    with pytest.raises(Refusal):
        change(actor=gm, character=storman, how=fail)
    assert state_of_play() == before
    assert not events(gm)


def test_a_player_undoes_only_the_latest_change_to_their_own(gm, owner, other, storman, ysolde):
    first = change(actor=owner, character=storman, how=earn, undo=Undo.OWNER)
    second = change(actor=owner, character=storman, how=earn, undo=Undo.OWNER)
    theirs = change(actor=gm, character=ysolde, how=earn, undo=Undo.GM)
    with refused("not_latest"):
        undo(actor=owner, seq=first.seq)
    for actor, event in [(other, second), (other, theirs)]:
        with pytest.raises(Forbidden):
            undo(actor=actor, seq=event.seq)
    undo(actor=owner, seq=second.seq)
    with refused("already_undone"):
        undo(actor=owner, seq=second.seq)
    undo(actor=owner)
    assert sheet_of(Character.objects.get(pk=storman.pk)).rewards == 0


def test_only_present_members_act_and_only_in_their_campaign(owner, outsider, storman):
    with pytest.raises(Missing):
        change(actor=outsider, character=storman)
    with pytest.raises(Forbidden):
        change(actor=Membership.stand_in(owner.campaign, Role.PLAYER), character=storman)
    Membership.objects.filter(pk=owner.pk).update(removed=True)
    with pytest.raises(Missing):
        change(actor=owner, character=storman)


def test_each_audience_reads_its_own(gm, owner, other, storman):
    for audience in Audience:
        change(actor=owner, character=storman, audience=audience)
    seen = {who.name: [event.audience for event in events(who)] for who in (gm, owner, other)}
    assert seen == {"Gwen": ["table", "gm"], "Olive": ["table", "actor"], "Piet": ["table"]}


@pytest.mark.django_db(transaction=True)
def test_racing_acts_take_turns(gm, storman):
    def attempt(number):
        actor, character = Membership.objects.get(pk=gm.pk), Character.objects.get(pk=storman.pk)
        return change(actor=actor, character=character, how=earn)

    results = race(8, attempt)
    assert not any(isinstance(result, Problem) for result in results)
    assert sorted(event.seq for event in results) == list(range(1, 9))
    storman.refresh_from_db()
    assert storman.rewards == 8


def test_a_repeated_key_acts_once_and_answers_the_same(gm, storman):
    for _ in range(2):
        change(actor=gm, character=storman, how=earn, undo=Undo.GM)
    api, path = Api(gm), f"campaigns/{gm.campaign_id}/undo/"
    first, again = (api.send("POST", path, {}, key="k") for _ in range(2))
    assert (first.status_code, first.content) == (200, again.content)
    assert api.send("POST", path, {"event": 1}, key="k").json()["code"] == "key_reused"
    storman.refresh_from_db()
    assert storman.rewards == 1


def test_the_log_comes_a_page_at_a_time(gm, storman):
    for _ in range(3):
        change(actor=gm, character=storman)
    page = Api(gm).get(f"campaigns/{gm.campaign_id}/events/?limit=2")
    rest = Api(gm).get(page["next"].partition("/api/v1/")[2])
    assert [event["seq"] for event in page["results"] + rest["results"]] == [1, 2, 3]
    assert rest["next"] is None


def test_a_page_shows_a_refusal_with_its_rule(gm, storman):
    event = change(actor=gm, character=storman, undo=Undo.GM)
    pages = Pages(gm)
    assert pages.act("undo", gm.campaign_id, event=event.seq).status_code == 204
    again = pages.act("undo", gm.campaign_id, event=event.seq)
    assert again.status_code == 409
    assert "already been undone" in again.text
    assert "#undo" in again.text
