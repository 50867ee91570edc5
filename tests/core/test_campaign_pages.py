import pytest

from campaigns.core.commands.invitations import invite
from campaigns.home.queries import outlooks
from heartbreaker.rules.options import OPTIONS
from heartbreaker.rules.ruleset import SUGGESTED_BUDGET
from tests.checks import queries_in
from tests.clients import Pages
from tests.factories import CharacterFactory, MemberFactory, StoryFactory


def steps(*viewers):
    return [outlooks([viewer])[0].step.key for viewer in viewers]


def test_the_next_step_follows_a_campaign_from_its_start(gm, owner, spectator, request):
    expected = {
        "campaign": ["invite", "create", "watch"],
        "storman": ["frame", "frame", "watch"],
        "draft": ["plan", "plan", "watch"],
        "story": ["resume"] * 3,
        "conflict": ["play"] * 3,
    }
    for fixture, keys in expected.items():
        request.getfixturevalue(fixture)
        assert steps(gm, owner, spectator) == keys
        assert "Next" in Pages(owner).read("campaign", gm.campaign_id)


@pytest.mark.parametrize(
    ("state", "key"),
    [
        ({"rewards": 4}, "spend"),
        ({"status": "at_deaths_door"}, "door"),
        ({"status": "dead"}, "create"),
    ],
)
def test_the_next_step_follows_ones_own_character(owner, state, key):
    CharacterFactory(owner=owner, **state)
    assert steps(owner) == [key]


@pytest.mark.parametrize("route", ["home", "campaign", "campaign_settings"])
def test_more_rows_take_no_more_queries(gm, campaign, route):
    def grow():
        for home in (campaign, MemberFactory(user=gm.user).campaign):
            character = CharacterFactory(owner=MemberFactory(campaign=home))
            StoryFactory(campaign=home, characters=[character])
        return queries_in(lambda: pages.read(route, *[campaign.pk] * (route != "home")))

    pages = Pages(gm)
    assert grow() == grow()


@pytest.mark.parametrize("route", ["campaign", "campaign_settings"])
def test_only_the_gm_sees_the_invitation(gm, owner, campaign, route):
    code = invite(actor=gm).code
    assert [code in Pages(each).read(route, campaign.pk) for each in (gm, owner)] == [True, False]


def test_the_options_page_explains_each_and_only_the_gm_edits(gm, owner, campaign):
    page = Pages(owner).read("campaign_options", campaign.pk)
    assert all(option.label in page for option in OPTIONS)
    assert 'type="radio"' not in page
    assert (
        Pages(owner).act("set_options", campaign.pk, option="dice", dice="typed").status_code == 403
    )


@pytest.mark.parametrize(
    ("option", "fields", "value"),
    [
        ("strict_budget", {"strict_budget": "True"}, True),
        ("foe_target", {"foe_target": "2"}, 2),
        ("life_growth", {"life_growth": "0"}, 0),
        ("life_growth", {"life_growth": ""}, None),
        ("budget", dict.fromkeys(SUGGESTED_BUDGET, 3), dict.fromkeys(SUGGESTED_BUDGET, 3)),
    ],
)
def test_each_kind_of_option_is_read_from_its_form(gm, campaign, option, fields, value):
    assert Pages(gm).act("set_options", campaign.pk, option=option, **fields).status_code == 204
    campaign.refresh_from_db()
    assert getattr(campaign.rules, option) == value


def test_a_deleted_campaign_is_offered_back_to_its_gm_alone(gm, owner, campaign):
    pages = Pages(gm)
    pages.act("delete_campaign", campaign.pk)
    assert "Recently deleted" in pages.read("home")
    assert "Restore" not in Pages(owner).read("home")
    pages.act("restore_campaign", campaign.pk)
    assert campaign.name in Pages(owner).read("campaign", campaign.pk)


def test_the_invitation_stays_on_show_until_the_first_story(gm, owner, storman, request):
    def on_show(member):
        return "Still waiting for someone?" in Pages(member).read("campaign", gm.campaign_id)

    assert (on_show(gm), on_show(owner)) == (True, False)
    request.getfixturevalue("draft")
    assert not on_show(gm)


@pytest.mark.parametrize(
    ("option", "when"),
    [
        ("dice", "from the next session"),
        ("foe_target", "from the next story"),
        ("life_growth", "at once"),
        ("budget", "to every sheet that has not yet played"),
    ],
)
def test_an_option_says_when_it_applies(gm, option, when):
    page = Pages(gm).read("campaign_options", gm.campaign_id)
    section = page.partition(f'id="{option}"')[2].partition("</section>")[0]
    assert f"A change applies {when}." in section
