"""A campaign with something to look back on."""

from campaigns.chronicle.commands import add_recollection
from campaigns.heel.commands.play import concede, deal
from campaigns.heel.commands.starting import NewHeel, start_game
from campaigns.journal.commands.entries import write_entry
from campaigns.journal.commands.passages import add_passage
from campaigns.models.event import Event
from campaigns.models.heel import HeelMode
from campaigns.models.journal import EntryKind, Secrecy
from campaigns.stories.commands.endings import end_story
from campaigns.table.commands.sessions import end_session


def an_evening(play, storman):
    """One conflict, won with a justification, and the end of the story and the session."""
    conflict = play.open({storman: [5]}, title="The bell tower")
    play.draw(storman, "Intimidate", 6, why="I glare at the sexton")
    play.stand(storman)
    play.resolve()
    end_story(actor=play.gm, story=play.story, confirm_unplayed=True)
    add_recollection(actor=storman.owner, text="The sexton *still* has our rope.")
    end_session(actor=play.gm, session=conflict.session)
    return conflict.session


def an_interlude(member):
    slips = ["Marmalade", *(f"Thing {number}" for number in range(9))]
    game = start_game(actor=member, new=NewHeel("hero", "Starling", slips, HeelMode.COMPUTER))
    deal(actor=member, game=game)
    concede(actor=member, game=game)
    return game


def a_journal(gm, player):
    """Every secret says either GMWORD or OWNWORD."""
    write_entry(actor=gm, name="GMWORD cult", secrecy=Secrecy.GM, text="After @Storman the Bold.")
    write_entry(actor=player, name="OWNWORD diary", secrecy=Secrecy.OWN, text="Dear diary.")
    write_entry(actor=gm, name="Storisvil", kind=EntryKind.PLACE, text="A town on **stilts**.")
    text = "Sweeps for @Storman the Bold in @Storisvil."
    hobble = write_entry(actor=player, name="Hobble", kind=EntryKind.PERSON, text=text)
    add_passage(actor=gm, entry=hobble, text="Spies for the @GMWORD cult.", secrecy=Secrecy.GM)
    add_passage(actor=player, entry=hobble, text="OWNWORD: I distrust him.", secrecy=Secrecy.OWN)
    return hobble


def chatter(member, lines, kind="box.checked", **about):
    """Lengthens the log, much faster than playing would."""
    campaign = member.campaign
    campaign.refresh_from_db()
    numbers = range(campaign.seq + 1, campaign.seq + lines + 1)
    Event.objects.bulk_create(
        Event(campaign=campaign, seq=seq, act=seq, kind=kind, text=f"Chatter {seq}.", **about)
        for seq in numbers
    )
    campaign.seq += lines
    campaign.save()
