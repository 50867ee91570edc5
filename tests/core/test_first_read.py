"""A tap reads its member and row once, and a command still acts only on what the lock protects."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.core.first_read import find_to_change
from campaigns.models.campaign import Membership
from campaigns.stories.commands.scenes import add_scene
from characters.commands.boxes import check_box
from characters.commands.retirement import retire_character
from characters.models import Character
from heartbreaker.rules.errors import Forbidden, Missing, Refusal
from heartbreaker.web.posted import Posted
from tests.clients import Api, Pages


def check(actor, character):
    check_box(actor=actor, character=character, trait=character.traits.first().pk)


def test_a_tap_reads_each_once_and_after_the_lock(owner, storman):
    api, body = Api(owner), {"trait": storman.traits.first().pk}
    with CaptureQueriesContext(connection) as queries:
        assert api.send("POST", f"characters/{storman.pk}/check/", body, key="a").status_code == 200
    said = [query["sql"] for query in queries]
    said = said[: next(at for at, sql in enumerate(said) if sql.startswith("UPDATE"))]
    for table in ("campaigns_membership", "characters_character"):
        [at] = [at for at, sql in enumerate(said) if f'FROM "{table}" WHERE' in sql]
        assert connection.vendor == "sqlite" or any("FOR NO KEY UPDATE" in s for s in said[:at])


def test_what_a_view_sets_on_them_never_reaches_the_command(other, storman):
    member, row = find_to_change(other.user, Character, storman.pk)
    member.role, row.owner_id = "gm", other.pk
    with pytest.raises(Forbidden):
        check(member, row)


def test_any_act_outdates_the_reading(gm, owner, storman):
    member, row = find_to_change(owner.user, Character, storman.pk)
    retire_character(actor=gm, character=storman)
    with pytest.raises(Refusal, match="retired"):
        check(member, row)


@pytest.mark.django_db(transaction=True)
def test_a_reading_outside_a_transaction_is_not_trusted(owner, storman):
    member, row = find_to_change(owner.user, Character, storman.pk)
    Membership.objects.filter(pk=owner.pk).update(removed=True)
    with pytest.raises(Missing):
        check(member, row)


@pytest.mark.django_db(transaction=True)
def test_a_plain_form_checks_what_it_showed_under_the_lock(gm, draft, monkeypatch):
    scene, locked = add_scene(actor=gm, story=draft, title="The crypt"), []
    monkeypatch.setattr(
        Posted, "require_shown", lambda *_: locked.append(connection.in_atomic_block)
    )
    Pages(gm).post(reverse("reveal_scene", args=[scene.pk]), {"revealed": "1"})
    assert locked == [True]
