import re

import pytest
from playwright.sync_api import expect

from campaigns.core.commands.members import change_member
from campaigns.core.commands.undo import undo
from campaigns.models.conflict import Conflict
from campaigns.models.story import Story
from campaigns.table.commands import steps
from tests.browser.checks import check_screen, slow_answer, wait_until_live
from tests.computer.playing import framed, play_through
from tests.factories import UserFactory
from tests.servers import eventually


def tap(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()


def begin(page):
    tap(page, "Play now", "link")
    page.get_by_label("Brother Oshu").check()
    tap(page, "Begin")
    expect(page.locator("#aloud")).not_to_be_empty()
    wait_until_live(page)


def play_scene(*pages):
    """Whoever is in it stops at once. It gives the label of the button that follows."""
    conflict = eventually(lambda: Conflict.objects.filter(status="open").first())
    for page, name in pages:
        if conflict.contests.filter(character__name=name).exists():
            tap(page, "Stop")
    onward = pages[0][0].locator("#interval").get_by_role("button")
    expect(onward).to_be_visible()
    return onward


@pytest.fixture
def faces(monkeypatch):
    faces = [1]
    monkeypatch.setattr(steps, "d6", lambda: faces[0])
    return faces


def test_from_the_home_page_to_the_rewards_and_the_sequel(visit, faces):
    page = visit(UserFactory(), "home", phone=True)
    begin(page)
    page.locator(".turn").get_by_role("button", name="Wrestle").click()
    while "Hear how it ends" not in (onward := play_scene((page, "Brother Oshu"))).inner_text():
        expect(page.locator("#interval")).to_contain_text("You learn something.")
        onward.click()
    onward.click()
    expect(page.locator("#interval")).to_contain_text("What was really going on.")
    check_screen(page)
    tap(page, "Spend Rewards", "link")
    expect(page.get_by_role("heading", name="Brother Oshu")).to_be_visible()
    page.go_back()
    tap(page, "Play the sequel", "link")
    tap(page, "Begin")
    expect(page.locator("#aloud")).not_to_be_empty()
    assert [story.status for story in Story.objects.order_by("pk")] == ["ended", "running"]


@pytest.mark.parametrize("role", ["player", "spectator"])
def test_a_sequel_is_withdrawn_once_its_ending_is_undone(visit, gm, other, storman, faces, role):
    play_through(framed(storman), {})
    page = visit(other, "play_here", gm.campaign_id)
    wait_until_live(page)
    offers = page.locator("#frames label")
    _, *others = offers.all_text_contents()
    change_member(actor=gm, member=other, role=role)
    undo(actor=gm)
    expect(offers).to_have_text(others)
    expect(page.locator("#frames :checked")).to_have_count(0)


def test_frames_that_arrive_late_bring_back_no_sequel(visit, gm, other, storman, faces):
    play_through(framed(storman), {})
    page = visit(other, "play_here", gm.campaign_id)
    wait_until_live(page)
    offers = page.locator("#frames").element_handle()
    with slow_answer(page, page.url, lambda: tap(page, "Roll three more", "link")):
        undo(actor=gm)
        expect(page.locator("#frames label")).to_have_count(2)
    offers.wait_for_element_state("hidden")
    expect(page.locator("#frames label")).to_have_count(2)


def test_frames_that_arrive_late_leave_ones_own_open(visit):
    page, held = visit(UserFactory(), "play_now"), []
    page.route("**/play/", lambda route: held.append(route))
    tap(page, "Roll three more", "link")
    page.get_by_text("Frame your own instead").click()
    page.get_by_label("Title").fill("Mine")
    offers = page.locator("#frames").element_handle()
    held[0].continue_()
    offers.wait_for_element_state("hidden")
    expect(page.get_by_label("Title")).to_be_focused()
    expect(page.locator("#frames :checked")).to_have_count(0)


def test_a_friend_joins_by_link_and_one_of_the_two_dies(visit, faces):
    host = visit(UserFactory(), "home", phone=True)
    begin(host)
    story = Story.objects.get()
    friend = visit(None, f"/join/{story.campaign.invitations.get(kind='join').code}/", phone=True)
    friend.get_by_label("name").first.fill("Piet")
    friend.keyboard.press("Enter")
    friend.wait_for_url("**/campaigns/**")
    friend.goto(f"/campaigns/{story.campaign_id}/characters/new/")
    tap(friend, "Play Tamsin Greyfell")
    friend.wait_for_url(re.compile(r"/characters/\d+/$"))
    friend.goto(f"/campaigns/{story.campaign_id}/table/")
    tap(friend, "Join the story")
    expect(friend.get_by_role("button", name="Join the story")).to_have_count(0)

    both = (host, "Brother Oshu"), (friend, "Tamsin Greyfell")
    tamsin = story.campaign.characters.get(name="Tamsin Greyfell")
    while "Hear how it ends" not in (onward := play_scene(*both)).inner_text():
        onward.click()
        conflict = eventually(lambda: Conflict.objects.filter(status="open").first())
        for contest in conflict.contests.filter(character=tamsin):
            contest.dice.update(face=6)
            friend.reload()
    tap(friend, "Check the last Life box", "link")
    friend.get_by_role("dialog").get_by_role("button", name="dies").click()
    expect(friend.get_by_role("heading", name="Tamsin Greyfell is dead")).to_be_visible()
    onward.click()
    expect(host.locator("#interval")).to_contain_text("Tamsin")
    rewards = dict(story.campaign.characters.values_list("name", "rewards"))
    assert rewards == {"Brother Oshu": 4, "Tamsin Greyfell": 0}
