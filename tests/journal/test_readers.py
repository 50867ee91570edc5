"""A form that was opened while something was secret, or said less, gives away nothing unseen."""

import re
from html import unescape

import pytest
from django.urls import reverse

from campaigns.core.commands.members import change_member
from campaigns.journal.commands.entries import edit_entry, write_entry
from campaigns.journal.commands.passages import add_passage, edit_passage, remove_passage
from campaigns.journal.commands.traits import link_trait, unlink_trait
from campaigns.models.campaign import Role
from campaigns.models.journal import Secrecy
from tests.clients import Pages

SECRET = "The killer is Quokkish."


def opened(member, page, route, pk):
    """Posts the form as it stands now, whatever happens meanwhile."""
    pages = Pages(member)
    action = f'action="{reverse(route, args=[pk])}"'
    form = pages.read(*page).split(action)[1].split("</form>")[0]
    hidden = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form)
    fields = {name: unescape(value) for name, value in hidden}
    return lambda **typed: pages.act(route, pk, **fields | typed).status_code


@pytest.fixture
def entry(gm):
    return write_entry(actor=gm, name="Tom", text="Old.", secrecy=Secrecy.GM)


@pytest.fixture
def tie(storman):
    return storman.traits.filter(category="connections").first().pk


def test_what_was_typed_into_a_secret_entry_is_not_published_with_it(gm, owner, entry):
    page, passage = ("entry", entry.pk), entry.passages.get()
    add = opened(gm, page, "add_passage", entry.pk)
    reword = opened(gm, page, "edit_passage", passage.pk)
    rename = opened(gm, page, "edit_entry", entry.pk)
    edit_entry(actor=gm, entry=entry, secrecy=Secrecy.PUBLIC)
    assert [send(text=SECRET, secrecy="public") for send in (add, reword)] == [409, 409]
    assert rename(name=SECRET, kind="note", secrecy="gm") == 409
    assert [send(text=SECRET, secrecy="gm") for send in (add, reword)] == [204, 204]
    assert SECRET not in Pages(owner).read(*page)


def test_nor_what_was_typed_into_a_secret_passage_or_restored_to_it(gm, owner):
    entry = write_entry(actor=gm, name="Tom")
    passage = add_passage(actor=gm, entry=entry, text=SECRET, secrecy=Secrecy.GM)
    edit_passage(actor=gm, passage=passage, text="Old.")
    version = passage.versions.get()
    reword = opened(gm, ("entry", entry.pk), "edit_passage", passage.pk)
    restore = opened(gm, ("passage_versions", passage.pk), "restore_passage", version.pk)
    edit_passage(actor=gm, passage=passage, secrecy=Secrecy.PUBLIC)
    assert [reword(text=SECRET, secrecy="gm"), restore()] == [409, 409]
    assert SECRET not in Pages(owner).read("entry", entry.pk)


def test_an_entry_is_revealed_only_as_the_page_showed_it(gm, entry):
    def both_ways():
        show = opened(gm, ("entry", entry.pk), "show_entry", gm.campaign_id)
        edit = opened(gm, ("entry", entry.pk), "edit_entry", entry.pk)
        return lambda: [edit(name="Tom", kind="note", secrecy="public"), show(reveal="1")]

    stale = both_ways()
    add_passage(actor=gm, entry=entry, text=SECRET)
    assert stale() == [409, 409]
    fresh = both_ways()
    add_passage(actor=gm, entry=entry, text="It stays secret.", secrecy=Secrecy.GM)
    assert fresh() == [204, 204]


def test_and_so_is_a_passage(gm):
    entry = write_entry(actor=gm, name="Tom")
    passage = add_passage(actor=gm, entry=entry, text="Old.", secrecy=Secrecy.GM)
    stale = opened(gm, ("entry", entry.pk), "edit_passage", passage.pk)
    edit_passage(actor=gm, passage=passage, text=f"Old. {SECRET}")
    assert stale(text="Old.", secrecy="public") == 409
    assert stale(text="Very old.", secrecy="gm") == 204
    fresh = opened(gm, ("entry", entry.pk), "edit_passage", passage.pk)
    assert fresh(text="Old.", secrecy="public") == 204


def test_nor_is_anything_else_added_to_an_entry_that_was_revealed_meanwhile(gm, other, entry, tie):
    passage = add_passage(actor=gm, entry=entry, text=SECRET)
    change_member(actor=gm, member=other, role=Role.GM)
    remove_passage(actor=other, passage=passage)
    page = ("entry", entry.pk)
    put_back = opened(gm, page, "put_passage_back", passage.pk)
    link = opened(gm, page, "link_trait", entry.pk)
    edit_entry(actor=other, entry=entry, secrecy=Secrecy.PUBLIC)
    assert [put_back(), link(trait=tie)] == [409, 409]
    assert opened(gm, page, "put_passage_back", passage.pk)() == 204


def test_a_tie_that_the_page_did_not_show_stops_a_reveal(gm, entry, tie):
    show = opened(gm, ("entry", entry.pk), "show_entry", gm.campaign_id)
    link_trait(actor=gm, entry=entry, trait=tie)
    assert show(reveal="1") == 409


def test_losing_the_choice_of_gm_only_is_not_choosing_everyone(gm, other):
    entry = write_entry(actor=gm, name="Tom", text="Old.")
    change_member(actor=gm, member=other, role=Role.GM)
    add = opened(other, ("entry", entry.pk), "add_passage", entry.pk)
    reword = opened(other, ("entry", entry.pk), "edit_passage", entry.passages.get().pk)
    change_member(actor=gm, member=other, role=Role.PLAYER)
    assert [add(text=SECRET), reword(text=SECRET)] == [409, 409]
    assert add(text="Harmless.", secrecy="public") == 204


def test_a_save_that_changes_nothing_is_not_logged(gm, entry):
    logged = gm.campaign.events.count()
    edit_entry(actor=gm, entry=entry, name="Tom", kind=entry.kind, secrecy=Secrecy.GM)
    assert gm.campaign.events.count() == logged


def test_a_passage_is_opened_only_to_those_who_read_its_entry_then(gm, entry):
    passage = add_passage(actor=gm, entry=entry, text=SECRET, secrecy=Secrecy.GM)
    stale = opened(gm, ("entry", entry.pk), "edit_passage", passage.pk)
    edit_entry(actor=gm, entry=entry, secrecy=Secrecy.PUBLIC)
    assert stale(text=SECRET, secrecy="public") == 409
    fresh = opened(gm, ("entry", entry.pk), "edit_passage", passage.pk)
    edit_passage(actor=gm, passage=passage, secrecy=Secrecy.PUBLIC)
    assert fresh(text="As both GMs meant.", secrecy="public") == 204


@pytest.mark.parametrize(
    "changes", [[{"text": "Newer."}], [{"secrecy": "gm"}, {"secrecy": "public"}]]
)
def test_a_version_is_restored_only_as_its_page_showed_things(gm, changes):
    passage = write_entry(actor=gm, name="Tom", text=SECRET).passages.get()
    edit_passage(actor=gm, passage=passage, text="Old.")
    form = gm, ("passage_versions", passage.pk), "restore_passage", passage.versions.get().pk
    stale = opened(*form)
    for change in changes:
        edit_passage(actor=gm, passage=passage, **change)
    assert [stale(), opened(*form)()] == [409, 200]


def test_a_tie_is_logged_only_when_it_changes(gm, entry, tie):
    for command in (link_trait, link_trait, unlink_trait, unlink_trait):
        command(actor=gm, entry=entry, trait=tie)
    assert gm.campaign.events.filter(kind__endswith="linked").count() == 2


@pytest.mark.parametrize(("role", "meanwhile"), [(Role.GM, Role.PLAYER), (Role.PLAYER, Role.GM)])
def test_no_tick_is_no_choice_once_a_role_has_changed_back(gm, other, role, meanwhile):
    entry = write_entry(actor=other, name="Tom", text="Old.")
    change_member(actor=gm, member=other, role=role)
    page = ("entry", entry.pk)
    add, rename = (opened(other, page, act, entry.pk) for act in ("add_passage", "edit_entry"))
    reword = opened(other, page, "edit_passage", entry.passages.get().pk)
    for each in (meanwhile, role):
        change_member(actor=gm, member=other, role=each)
    assert [add(text=SECRET), reword(text=SECRET), rename(name=SECRET)] == [409, 409, 409]
    assert add(text=SECRET, secrecy="own") == 204
