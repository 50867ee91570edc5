import pytest
from django.utils.html import escape

from campaigns.heel.queries.details import game_for
from campaigns.models.heel import Heel
from heartbreaker.seed_data import heel as stock
from tests.checks import queries_in
from tests.clients import Pages
from tests.factories import AWKWARD_NAMES
from tests.heel.games import move, play_until, rig, seated, started


@pytest.mark.parametrize("name", [*AWKWARD_NAMES, "{hero} {0}"])
def test_what_is_typed_stays_text_in_the_computers_mouth_too(owner, name):
    game = started(owner, persona=name, opponent=name, slips=[name] * 10, mode="computer")
    pages = Pages(owner)
    for phase in ("setup", "pick", "over"):
        seen = play_until(phase, game, owner, owner)
        page = pages.read("heel_game", game.pk)
        assert escape(name) in page
        assert "’ <b>" not in page
    assert name in seen.episodes[0].scenario


def test_a_blank_persona_is_the_characters_or_comes_out_of_a_hat(owner, storman):
    pages, form = Pages(owner), {"mode": "two_devices", "character": storman.pk}
    assert storman.name in pages.read("new_interlude", owner.campaign_id)
    for role in ("hero", "villain"):
        pages.act("start_interlude", owner.campaign_id, role=role, **form)
    as_hero, as_villain = (game_for(owner, game) for game in Heel.objects.order_by("pk"))
    assert as_hero.hero.persona == as_villain.hero.persona == storman.name
    assert as_villain.villain.persona in stock.personas("villain")


def test_a_member_takes_the_free_seat_of_an_interlude(owner, other, spectator):
    game = started(owner)
    assert "Take the seat" not in Pages(spectator).read("heel_game", game.pk)
    assert "Take the seat" in Pages(other).read("heel_game", game.pk)
    Pages(other).act("heel_sit", game.pk, persona="V")
    Pages(other).act("heel_persona", game.pk, role="villain", persona="W")
    assert game_for(other, game).title == "Starling vs. W"


def test_a_deal_locks_only_the_slips_that_its_page_showed(owner, other):
    game = seated(owner, other)

    def shown():
        slips = game_for(owner, game).slips
        return {f"{at}slip_{s.number}": s.text for s in slips for at in ("", "was_")}

    stale = shown()
    Pages(other).act("heel_slips", game.pk, **stale | {"slip_2": "a late thought"})
    own = {"slip_1": "cats", "then": "deal"}
    assert "out_of_date" in Pages(owner).act("heel_slips", game.pk, **stale | own).text
    assert Pages(owner).act("heel_slips", game.pk, **shown() | own).status_code < 300
    assert [slip.text for slip in game_for(owner, game).slips[:2]] == ["cats", "a late thought"]


def test_a_refused_deal_saves_no_slip(owner, other):
    game = seated(owner, other, slips=None)
    refusal = Pages(owner).act("heel_slips", game.pk, slip_1="cats", was_1="", then="deal")
    assert (refusal.status_code, 'data-field="slip_2"' in refusal.text) == (409, True)
    assert game_for(owner, game).slips[0].text == ""


@pytest.mark.parametrize(
    ("action", "phase", "verdict"),
    [
        ("heel_abandon", "setup", "Abandoned."),
        ("heel_abandon", "stake", "Abandoned."),
        ("heel_concede", "draw", "The Auditor won: Starling conceded!"),
    ],
)
def test_a_game_that_ends_early_still_has_its_issue(owner, other, action, phase, verdict):
    game, pages = seated(owner, other), Pages(owner)
    play_until(phase, game, owner, other)
    pages.act(action, game.pk, role="hero")
    page = pages.read("heel_game", game.pk)
    assert verdict in page
    assert "a very small horse" in page


def test_the_page_takes_no_more_queries_as_the_game_goes_on(monkeypatch, owner, other):
    rig(monkeypatch)
    game, pages, counts = seated(owner, other), Pages(owner), set()
    move(game, owner, other)
    while not game_for(owner, game).ended:
        counts.add(queries_in(lambda: pages.read("heel_game", game.pk)))
        move(game, owner, other)
    assert len(counts) == 1
    # A game that has ended waits on nobody, which spares some.
    assert queries_in(lambda: pages.read("heel_game", game.pk)) <= counts.pop()


def test_my_games_come_twenty_to_a_page(owner):
    pages = Pages(owner)
    assert "Start a game" in pages.read("heel_games")
    for _ in range(21):
        started(owner)
    assert [pages.read("heel_games", page=n).count("Starling vs.") for n in (1, 2)] == [20, 1]


def test_the_gm_is_offered_the_end_of_a_stalled_interlude(gm, owner, other, spectator):
    game, pages = seated(owner, other), Pages(gm)
    play_until("stake", game, owner, other)
    page = pages.read("heel_game", game.pk)
    assert ("Abandon the game" in page, "Concede" in page) == (True, False)
    assert "Abandon the game" not in Pages(spectator).read("heel_game", game.pk)
    pages.act("heel_abandon", game.pk)
    assert "Abandoned." in pages.read("heel_game", game.pk)


@pytest.mark.parametrize(
    ("mode", "says"), [("one_device", "rest of the battle"), ("computer", "rest of my blows")]
)
def test_the_battle_says_whose_blows_would_be_told(owner, mode, says):
    game = started(owner, mode=mode, opponent="The Auditor")
    play_until("battle", game, owner, owner)
    assert says in Pages(owner).read("heel_game", game.pk)
