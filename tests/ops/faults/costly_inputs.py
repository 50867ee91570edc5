"""Small inputs that could cost much, each sent to a real server while another table plays.

These are timed, so only `make faults` runs them.
"""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from random import Random
from threading import Event

import psutil
import pytest

from campaigns.heel.commands.starting import MAX_GAMES
from tests.ops.table import Table, sheet, traits
from tests.pictures import picture

MOST_MEGABYTES, MOST_SECONDS, LONGEST_WAIT = 900, 30, 2
STORED_REPLIES = """
from heartbreaker.accounts.models import Receipt
print(sum(len(each.body) for each in Receipt.objects.all()))
"""
LONG_HISTORIES = """
from campaigns.models.campaign import Membership
from campaigns.models.journal import Passage
from tests.factories import MemberFactory
for passage in Passage.objects.all():
    writers = Membership.objects.filter(campaign=passage.entry.campaign, role="player")
    writers = list(writers) or MemberFactory.create_batch(2, campaign=passage.entry.campaign)
    for number in range(40):
        text = "".join(f"s{number}x{each}. " for each in range(2000))
        passage.versions.create(author=passage.author, writer=writers[number % 2], text=text)
"""


@pytest.fixture
def table(new_site):
    with new_site().serve() as server:
        yield Table(server)


@contextmanager
def within_caps(table):
    process, other, over = psutil.Process(table.server.process.pid), Table(table.server), Event()

    def longest_wait():
        longest = 0
        while not over.wait(0.05):
            began = time.monotonic()
            assert other.gm.send("PATCH", other.path, {"name": f"Table {began}"}).status == 200
            longest = max(longest, time.monotonic() - began)
        return longest

    def peak():
        most = process.memory_info().rss
        while not over.wait(0.005):
            most = max(most, process.memory_info().rss)
        return most / 2**20

    with ThreadPoolExecutor() as threads:
        began, wait, megabytes = (
            time.monotonic(),
            threads.submit(longest_wait),
            threads.submit(peak),
        )
        try:
            yield
        finally:
            over.set()
    seconds = time.monotonic() - began
    print(f"\n{seconds:.1f} s, {megabytes.result():.0f} MB; others waited {wait.result():.2f} s")
    assert seconds < MOST_SECONDS
    assert megabytes.result() < MOST_MEGABYTES
    assert wait.result() < LONGEST_WAIT


def size_of(table, path):
    reply = table.gm.send("GET", path)
    assert reply.status == 200
    return len(reply.data)


@pytest.mark.parametrize(
    "text",
    [
        ("|a" * 256 + "|\n" + "|-" * 256 + "|\n" + "b\n" * 250 + "\n") * 13,
        f"[a]: https://a.test/{'b' * 10_000}\n\n" + "[a] " * 2400,
    ],
    ids=["wide tables", "one long link"],
)
def test_markdown(table, text):
    with within_caps(table):
        entry = table.gm.post(f"{table.path}journal/", name="Note", text=text)
        assert size_of(table, f"entries/{entry['id']}/") < 400_000


def test_a_chronicle_of_brackets_is_slow_only_once(table):
    for number in range(40):
        table.gm.post(f"{table.path}messages/", kind="narration", text=f"{number} {'[' * 9990}")
    size_of(table, f"{table.path}search/?q=1")
    with within_caps(table):
        for _ in range(20):
            assert size_of(table, f"{table.path}search/?q=1") < 100_000


def test_four_vast_blank_pictures_at_once(table):
    path = f"/api/v1/characters/{table.add(sheet('Ann'))['id']}/portrait/"
    vast = picture("WEBP", size=(5650, 5650), lossless=True, method=0)
    thread = picture(mode="1", size=(1, 32_000_000), colour=0)

    def send(body):
        headers = {**table.gm.headers, "Content-Type": "image/png"}
        return table.server.request("PUT", path, body=body, headers=headers).status

    with within_caps(table), ThreadPoolExecutor(4) as threads:
        taken = list(threads.map(send, [vast] * 4))
        refused = send(thread)
    assert (min(taken) < 300, max(taken) < 500, refused) == (True, True, 413)


def test_a_character_with_a_long_ledger(table):
    file = table.gm.get(f"characters/{table.add(sheet('Ann'))['id']}/export/")
    line = {"points": 0, "reason": "Nothing", "at": file["exported_at"]}
    with within_caps(table):
        for rows, status in [(100_000, 413), (5000, 201)]:
            file["ledger"] = [{"id": number + 1, **line} for number in range(rows)]
            reply = table.gm.send("POST", f"{table.path}characters/import/", file, key=str(rows))
            assert reply.status == status


def test_a_hundred_full_sheets_and_a_story_of_them(table):
    text = "\n".join(sheet(f"Hero {number}", traits=299, boxes=2) for number in range(100))
    with within_caps(table):
        reply = table.gm.send("POST", f"{table.path}characters/batch/", {"sheet": text}, key="1")
        assert reply.status == 201
    cast = list(range(1, 101))
    with within_caps(table):
        story = {"title": "All of us", "characters": cast}
        assert table.gm.send("POST", f"{table.path}stories/", story, key="2").status == 413


@pytest.mark.parametrize(("gm", "heroes"), [("person", 8), ("computer", 2)])
def test_drafting_the_largest_story(table, gm, heroes):
    cast = [table.add(sheet(f"Hero {number}", traits=249))["id"] for number in range(heroes)]
    with within_caps(table):
        story = {"title": "All of it", "characters": cast, "gm": gm}
        made = table.gm.send("POST", f"{table.path}stories/", story, key="1")
        assert made.status == 201
        if gm == "person":
            assert table.gm.send("POST", "stories/1/draft/", {}, key="2").status == 200


def test_ninety_drafts_are_not_planned_again_for_a_note(table):
    party = [table.add(sheet(f"Hero {number}", traits=8)) for number in range(4)]
    for number in range(90):
        cast = [character["id"] for character in party]
        table.gm.post(f"{table.path}stories/", title=f"Story {number}", characters=cast)
    with within_caps(table):
        for number in range(40):
            note = {"notes": f"Note {number}"}
            assert table.gm.send("PATCH", f"characters/{party[0]['id']}/", note).status == 200
            table.check(party[0])
            table.gm.post(f"{table.path}undo/")


def test_a_full_sheet_in_as_many_drafts_as_may_be(table):
    hero = table.add(sheet("Hero"))["id"]
    for number in range(20):
        table.gm.post(f"{table.path}stories/", title=f"Story {number}", characters=[hero])
    for boxes in (2, 3):
        with within_caps(table):
            grown = {"traits": traits(299, boxes)}
            assert table.gm.send("PATCH", f"characters/{hero}/", grown).status == 200


def test_a_thousand_entries(table):
    for number in range(1000):
        table.gm.post(f"{table.path}journal/", name=f"Entry {number}", text=f"@Entry {number // 2}")
    with within_caps(table):
        for _ in range(20):
            assert size_of(table, f"{table.path}journal/?limit=100") < 100_000
            assert size_of(table, f"{table.path}connections/") < 100_000


def test_deleting_an_entry_that_two_players_rewrote_many_times(table):
    entry = f"entries/{table.gm.post(f'{table.path}journal/', name='Hobble', text='Tall.')['id']}/"
    for _ in range(50):
        table.gm.post(f"{entry}passages/", text="Thin.")
    table.server.site.python(LONG_HISTORIES)
    with within_caps(table):
        assert table.gm.send("DELETE", entry).status == 204


def test_the_pages_of_fifty_characters_and_a_long_session(table):
    story = table.start_story(*(table.add(sheet(f"Hero {n}", traits=6)) for n in range(50)))["id"]
    for _ in range(100):
        fight = table.gm.post(f"stories/{story}/conflicts/", against=[{"character": 1}])
        table.gm.post(f"conflicts/{fight['id']}/void/")
    table.gm.post(f"stories/{story}/draft/")
    cookie = {"Cookie": "=".join(table.cookie())}
    with within_caps(table):
        for path in (f"/stories/{story}/", f"/stories/{story}/scenes/", "/sessions/1/"):
            page = table.server.request("GET", path, headers=cookie, redirect=False)
            assert (page.status, len(page.data) < 500_000) == (200, True)


def test_three_hundred_keyed_edits_of_a_large_sheet(table):
    path = f"characters/{table.add(sheet('Ann', traits=100))['id']}/"
    table.gm.patch(path, notes=Random(1).randbytes(10_000).hex())
    with within_caps(table):
        for number in range(300):
            edit = {"name": f"Ann {number}"}
            assert table.gm.send("PATCH", path, edit, key=str(number)).status == 200
    assert int(table.server.site.python(STORED_REPLIES)) < 2_500_000


def test_games_of_heel_until_they_are_refused(table):
    def start():
        return table.gm.send("POST", "heel/", {"role": "hero", "persona": "Comet"}).status

    assert {start() for _ in range(MAX_GAMES)} == {201}
    with within_caps(table):
        assert start() == 413
