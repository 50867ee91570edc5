"""A file becomes a campaign, or a character in one: whole, or not at all."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.apps import apps
from django.db import transaction
from django.utils import timezone

from campaigns.core.access import require_player
from campaigns.core.act import command, record
from campaigns.core.commands.campaigns import found_campaign
from campaigns.core.news import named
from campaigns.core.old_lines import mend_old_lines
from campaigns.heel.commands.storing import deal_missing_notes
from campaigns.models.base import KEPT_FOR
from campaigns.models.campaign import Campaign, Membership, Role
from campaigns.stories.commands.plans import follow_sheets
from campaigns.transfer import consistency, credits, private_notes
from campaigns.transfer.formats import CAMPAIGN, CHARACTER, LOG, Ids
from campaigns.transfer.old_words import withdraw_old_words
from campaigns.transfer.reading import PAST_THE_LIMIT, CheckedFile, is_too_large, read
from campaigns.transfer.storing import Storing
from characters.commands.arrival import fill_first_rulesets, keep_categories
from characters.commands.creation import require_room
from characters.models import Character
from heartbreaker.accounts.models import User
from heartbreaker.rules.errors import TooLarge

LONGEST_IMPORT = timedelta(hours=1)


def import_campaign(*, user: User, upload: bytes, any_size: bool = False) -> Membership:
    """The importer takes the exporter's place, as GM. The others wait for their re-entry links.

    The log is the one that was exported, with nothing added.
    """
    contents = read(upload, CAMPAIGN, any_size=any_size)
    with _out_of_sight(user, contents.root["name"]) as campaign:
        ids = _fill(campaign, contents)
        with transaction.atomic():
            gm = campaign.members.filter(pk=ids[Membership][contents.exported_by or 0])
            gm.update(user=user, role=Role.GM, removed=False)
            Campaign.objects.filter(pk=campaign.pk).update(deleted_at=None)
    return gm.get()


def import_character(*, actor: Membership, upload: bytes) -> Character:
    """The file is read before the campaign is locked."""
    require_player(actor, "bring a character")
    return _store_character(actor=actor, contents=read(upload, CHARACTER))


def import_private_notes(*, actor: Membership, upload: bytes) -> int:
    """Adds what a player kept to themselves, from their own export. Gives how many passages."""
    require_player(actor, "write in the journal")
    if is_too_large(upload):
        other_way = "Export your private notes alone, as the page offers for so large a campaign."
        raise TooLarge("too_large", f"{PAST_THE_LIMIT} {other_way}", field="file")
    notes = private_notes.found_in(read(upload, CAMPAIGN, any_size=True))
    return sum(
        private_notes.store(actor=actor, notes=some) for some in private_notes.in_batches(notes)
    )


@command
def _store_character(*, actor: Membership, contents: CheckedFile) -> Character:
    require_player(actor, "bring a character")
    require_room(actor)
    character = Character.objects.create(campaign=actor.campaign, owner=actor, **contents.root)
    owners = {"campaign_id": actor.campaign_id, "character_id": character.pk}
    Storing(CHARACTER, contents, owners).store(CHARACTER.tables)
    arrived = Character.objects.filter(pk=character.pk)
    keep_categories(actor, character, contents.categories)
    consistency.check_characters(arrived)
    fill_first_rulesets(arrived)
    character.refresh_from_db()
    named.send(None, character=character)
    said = f"{character.name} arrived from another campaign, played by {actor.name}."
    record("character.created", said, characters=[character], data={"character": character.pk})
    return character


@contextmanager
def _out_of_sight(user: User, name: str) -> Iterator[Campaign]:
    """One transaction would hold SQLite's only writer for as long as the log is long.

    So the campaign counts as deleted, and is nobody's, until it is whole. Should the server die
    meanwhile, it is already due to be erased within the hour.
    """
    with transaction.atomic():
        campaign = found_campaign(user, name).campaign
        campaign.members.all().delete()
        Campaign.objects.filter(pk=campaign.pk).update(
            deleted_at=timezone.now() - KEPT_FOR + LONGEST_IMPORT
        )
    try:
        yield campaign
    except Exception:
        campaign.delete()
        raise


def _fill(campaign: Campaign, contents: CheckedFile) -> Ids:
    """The log comes last, so that a refusal need not wait for it."""
    Campaign.objects.filter(pk=campaign.pk).update(**contents.root, seq=_last_seq(contents))
    campaign.refresh_from_db()
    storing = Storing(CAMPAIGN, contents, {"campaign_id": campaign.pk})
    storing.store(table for table in CAMPAIGN.tables if table not in LOG)
    consistency.check_campaign(campaign)
    credits.store(campaign, contents.credits, storing.ids)
    fill_first_rulesets(campaign.characters.all())
    deal_missing_notes(campaign)
    follow_sheets(campaign)
    storing.store(LOG)
    mend_old_lines(apps, campaign.pk)
    withdraw_old_words(apps, campaign.pk)
    return storing.ids


def _last_seq(contents: CheckedFile) -> int:
    placed = [*contents.tables["events"].values(), *contents.tables["recollections"].values()]
    return max((int(row["seq"]) for row in placed), default=0)
