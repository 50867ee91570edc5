import pytest

from campaigns.core.queries.events import events
from campaigns.table.commands.nature import try_nature
from campaigns.table.queries.overview import table
from characters.queries.values import sheet_of
from heartbreaker.rules.ratings import Deed
from heartbreaker.rules.sheet import Ratings
from tests.checks import refused
from tests.table.play import with_options


def test_a_tie_goes_to_the_attempt_and_moves_a_point_but_not_the_hand(gm, dice, storman):
    dice.extend([2, 3])
    try_nature(actor=gm, character=storman, deed=Deed.CRUEL, what="leaving Hobble behind")
    assert events(gm).last().text == (
        "Storman the Bold attempted something cruel (leaving Hobble behind). Evil rolled 2; "
        "Good rolled 3. They went through with it, and are now Good 0, Evil 2."
    )
    now = table(gm).characters[0]
    assert (now.ratings, now.hand.white, now.hand.black) == (Ratings(0, 2, 1, 1), 1, 1)
    with refused("no_test"):
        try_nature(actor=gm, character=storman, deed=Deed.CRUEL)


def test_a_failed_attempt_changes_nothing(gm, dice, storman):
    dice.extend([3, 4])
    assert not try_nature(actor=gm, character=storman, deed=Deed.SELFLESS).goes_through
    assert sheet_of(storman).ratings is None


def test_law_and_chaos_survive_a_session_without_them(gm, campaign, ysolde):
    with_options(campaign, ratings="good_evil", dice="typed")
    try_nature(actor=gm, character=ysolde, deed=Deed.CRUEL, against=[1, 2])
    assert sheet_of(ysolde).ratings == Ratings(1, 1, 1, 1)


@pytest.mark.parametrize(("who", "code"), [("owner", "gm_only"), ("gm", "no_ratings")])
def test_it_takes_a_gm_and_ratings(request, campaign, storman, who, code):
    with_options(campaign, ratings="none")
    with refused(code):
        try_nature(actor=request.getfixturevalue(who), character=storman, deed=Deed.CRUEL)
