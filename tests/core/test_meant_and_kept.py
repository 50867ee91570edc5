"""A tap does what was meant, and nobody's words are lost, across features."""

import json
import re
from dataclasses import replace

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from campaigns.core.commands.campaigns import change_campaign
from campaigns.core.commands.invitations import invite
from campaigns.core.commands.members import remove_member
from campaigns.core.queries.events import events
from campaigns.feed.commands import post_message
from campaigns.handouts.commands import show_entry
from campaigns.handouts.queries import on_show
from campaigns.journal.commands import entries
from campaigns.models.journal import Secrecy
from campaigns.transfer.commands import import_private_notes
from campaigns.webhooks.commands import add_webhook, skip_delivery
from characters.commands.editing import edit_character
from characters.commands.merging import Edit
from characters.queries.versions import version_of
from heartbreaker.accounts.models import Server
from heartbreaker.accounts.operator import reset_password
from tests.clients import Pages
from tests.pictures import picture
from tests.transfer.files import exported


def test_notes_that_the_gm_writes_over_go_back_to_their_player(gm, owner, storman):
    for who, notes in ((owner, "Born in a barrel."), (gm, "Gone.")):
        seen = version_of(storman, gm.campaign.rules)
        edit_character(actor=who, character=storman, edit=Edit(seen, replace(seen, notes=notes)))
    assert events(owner).get(kind="words.returned").text.endswith("Born in a barrel.")


def test_a_reason_typed_on_the_sheet_during_a_conflict_is_not_dropped(conflict, owner, storman):
    trait = storman.traits.first().pk
    assert Pages(owner).act("check_box", storman.pk, trait=trait, why="I sneer.").status_code == 409


def test_two_who_end_a_story_on_the_sheet_at_once_pay_once(gm, owner, storman):
    change_campaign(actor=gm, ruleset={"honour": True})
    assert 'name="after" value="0"' in Pages(owner).read("sheet", storman.pk)
    for who in (gm, owner):
        Pages(who).act("end_own_story", storman.pk, after=0)
    storman.refresh_from_db()
    assert storman.rewards == 4


def test_a_private_entry_with_only_a_name_is_brought_beside_its_public_namesake(gm, owner):
    entries.write_entry(actor=gm, name="Tom")
    own = entries.write_entry(actor=owner, name="Tom", secrecy=Secrecy.OWN)
    file = json.dumps(exported(owner)).encode()
    own.delete()
    import_private_notes(actor=owner, upload=file)
    assert list(gm.campaign.entries.order_by("pk").values_list("secrecy")) == [
        ("public",),
        ("own",),
    ]


def test_an_entry_that_was_hidden_does_not_return_to_the_screens(gm):
    entry = entries.write_entry(actor=gm, name="The letter", text="Flee.")
    show_entry(actor=gm, entry=entry.pk)
    for secrecy in (Secrecy.GM, Secrecy.PUBLIC):
        entries.edit_entry(actor=gm, entry=entry, secrecy=secrecy)
    assert on_show(gm) is None


def test_skipping_a_message_passes_one_line(gm, owner):
    webhook = add_webhook(actor=gm, url="https://receiver.test/", format="discord")
    first, _ = (post_message(actor=owner, text=text) for text in ("One.", "Two."))
    gm.campaign.webhooks.update(failures=1)
    skip_delivery(actor=gm, webhook=webhook)
    assert webhook.sent_through == first.seq


def test_a_category_may_be_named_like_a_field_of_the_form(gm):
    pages, campaign = Pages(gm), gm.campaign
    pages.act("add_category", campaign.pk, name="Option", boxes=2)
    assert 'name="boxes-option"' in pages.read("campaign_options", campaign.pk)
    pages.act("set_options", campaign.pk, option="budget", **{"boxes-option": 5, "boxes-life": 4})
    campaign.refresh_from_db()
    assert campaign.rules.budget["option"] == 5


def test_an_empty_form_adds_no_scene(gm, story):
    assert Pages(gm).act("add_scene", story.pk, open="1", title=" ").status_code == 400
    assert not story.scenes.exists()
    Pages(gm).act("add_scene", story.pk, open="1", foe="Rats")
    assert story.scenes.get().foe == "Rats"


def test_a_page_can_find_out_that_its_portrait_arrived(owner, storman):
    pages, image = Pages(owner), SimpleUploadedFile("face.png", picture())
    address = reverse("set_character_portrait", args=[storman.pk])
    pages.post(address, {"image": image}, headers={"HX-Request": "true", "Idempotency-Key": "k"})
    assert json.loads(pages.read("arrived", key="k"))["arrived"]


def what_it_saw(page, address):
    return re.search(rf'{address}".*?name="saw" value="(\w+)"', page, re.DOTALL)[1]


def test_replace_spares_an_invitation_that_the_page_did_not_show(gm):
    invite(actor=gm)
    page = Pages(gm).read("campaign_settings", gm.campaign_id)
    saw = what_it_saw(page, reverse("invite", args=[gm.campaign_id]))
    taps = [Pages(gm).act("invite", gm.campaign_id, role="player", saw=saw) for _ in range(2)]
    assert [tap.status_code for tap in taps] == [204, 409]


def test_the_prep_passes_only_to_the_heir_who_was_named(gm, owner, other):
    gm.user.set_unusable_password()
    gm.user.save()

    def shown():
        saw = what_it_saw(Pages(gm).read("account_deletion"), reverse("delete_account"))
        return {"username": gm.user.username, "saw": saw}

    stale = shown()
    remove_member(actor=owner, member=owner)
    assert Pages(gm).act("delete_account", **stale).status_code == 409
    Pages(gm).act("delete_account", **shown())
    other.refresh_from_db()
    assert other.is_gm


def test_a_guest_is_warned_at_every_door_to_another_account(owner, other):
    Server.objects.create(open_registration=True)
    owner.user.is_guest = True
    owner.user.save()
    for path in (reverse("sign_in"), reverse("register"), reset_password(other.user.username)):
        assert "leaves that one behind" in Pages(owner).get(path).text


def test_whoever_removes_or_leaves_is_told_what_becomes_of_private_notes(gm, owner):
    assert "private notes" in Pages(gm).read("campaign_settings", gm.campaign_id)
    assert "private notes" in Pages(owner).read("campaign_keeping", gm.campaign_id)
    remove_member(actor=gm, member=owner)
    assert "private notes" in Pages(owner).read("home")
