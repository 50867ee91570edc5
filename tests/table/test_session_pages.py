"""The pages of sessions, and the forms that the table posts."""

from campaigns.core.commands.undo import undo
from campaigns.models.conflict import Conflict
from campaigns.table.commands.deaths_door import die
from campaigns.table.commands.sessions import end_session, open_session
from characters.commands.ownership import delete_character
from characters.models import Character
from tests.checks import queries_in
from tests.clients import Pages
from tests.table.play import with_options


def burdens():
    return [character.burden for character in Character.objects.all()]


def test_only_the_gm_sees_the_reckoning_before_the_end(gm, owner, conflict, play, storman, ysolde):
    play.void()
    session = conflict.session_id
    assert "4 in hand + 0 cast" in Pages(gm).read("session", session)
    assert "4 Burden" not in Pages(owner).read("session", session)
    waive = {"character": [storman.pk, ysolde.pk], f"waive-{storman.pk}": 3}
    assert Pages(gm).act("end_session", session, **waive).status_code == 204
    assert burdens() == [1, 4]
    assert "1 Burden, 3 waived" in Pages(owner).read("session", session)


def test_the_gm_waives_it_all_in_one_tap(gm, conflict, play):
    play.void()
    assert Pages(gm).act("end_session", conflict.session_id, waive_all=1).status_code == 204
    assert burdens() == [0, 0]


def test_the_pages_take_as_many_queries_for_twice_the_play(gm, campaign, play, storman, ysolde):
    pages = Pages(gm)

    def queries():
        session = play.conflict.session_id
        reads = [("sessions", campaign.pk), ("session", session)]
        return [queries_in(lambda read=read: pages.read(*read)) for read in reads]

    play.face(storman, 1)
    before = queries()
    pages.act("end_session", play.conflict.session_id, waive_all=1)
    play.face(storman, 1)
    play.face(ysolde, 1)
    assert queries() == before


def test_typed_faces_say_how_many_stones_they_are(gm, campaign, story, storman, ysolde):
    with_options(campaign, dice="typed")
    pages, named = Pages(gm), {"character": [storman.pk, ysolde.pk]}
    refusal = pages.act("open_conflict", story.pk, **named, **{f"dice-{storman.pk}": "four"})
    assert (refusal.status_code, "such as 4 1 6" in refusal.text) == (400, True)
    faces = {f"dice-{storman.pk}": "4, 1 6", f"dice-{ysolde.pk}": "25"}
    pages.act("open_conflict", story.pk, **named, **faces)
    contests = Conflict.objects.get().contests.all()
    assert [[die.face for die in each.dice.all()] for each in contests] == [[4, 1, 6], [2, 5]]


def test_undoing_the_death_of_a_deleted_character_leaves_a_way_on(
    gm, other, campaign, play, ysolde
):
    play.face(ysolde, 6, 6, 6, 6)
    die(actor=other, character=ysolde, confirm=True)
    delete_character(actor=other, character=ysolde)
    for _ in range(3):
        undo(actor=gm)
        for who in (gm, other):
            assert "Ysolde" in Pages(who).read("table", campaign.pk)
    play.void()
    assert Pages(gm).act("end_session", play.conflict.session_id).status_code == 204


def test_sessions_are_listed_a_page_at_a_time(gm, campaign, monkeypatch):
    monkeypatch.setattr("heartbreaker.web.paging.PAGE", 2)
    for _ in range(3):
        end_session(actor=gm, session=open_session(actor=gm))
    first, second = (Pages(gm).read("sessions", campaign.pk, page=page) for page in (1, 2))
    assert [f"Session {n}</h2>" in first for n in (3, 2, 1)] == [True, True, False]
    assert "?page=2" in first
    assert "Session 1</h2>" in second
