"""SIGKILL amid writes: no acknowledged act is lost, and none is half applied."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from urllib3.exceptions import HTTPError

from tests.ops.faults.conftest import IN_FULL
from tests.ops.table import Table, sheet
from tests.servers import eventually

WRITERS, TRAITS, BOXES = 4, 20, 50


class Writer:
    """Checks a new character's boxes one by one, until the server dies."""

    def __init__(self, table, name):
        self.table, self.character = table, table.add(sheet(name, TRAITS, BOXES))
        self.acknowledged = 0

    def check_next(self):
        key = f"{self.character['id']}-{self.acknowledged}"
        reply = self.table.check(self.character, self.acknowledged % TRAITS, key)
        assert reply.status == 200, reply.data
        self.acknowledged += 1

    def write(self):
        with suppress(HTTPError):
            while True:
                self.check_next()

    def account(self):
        """How many acts were saved unacknowledged. Retried, the one cut off then counts once."""
        unheard = self.table.checked(self.character) - self.acknowledged
        assert unheard in (0, 1)
        self.check_next()
        assert self.table.checked(self.character) == self.acknowledged
        return unheard


def kill_amid_writes(server, writers, chance):
    with ThreadPoolExecutor(WRITERS) as threads:
        running = [threads.submit(writer.write) for writer in writers]
        try:
            eventually(lambda: all(writer.acknowledged for writer in writers))
            time.sleep(chance.uniform(0, 0.2))
        finally:
            server.kill()
    for writing in running:
        writing.result()


def test_sigkill_loses_nothing_acknowledged(new_site, database, tmp_path):
    kills, chance, acts, unheard = 100 if IN_FULL else 2, random.Random(7), 0, 0
    with new_site(database).serve() as server:
        for _ in range(kills):
            table = Table(server)
            writers = [Writer(table, f"Writer {number}") for number in range(WRITERS)]
            kill_amid_writes(server, writers, chance)
            server.start()
            unheard += sum(writer.account() for writer in writers)
            checked = sum(writer.acknowledged for writer in writers)
            assert len(table.events("box.checked")) == checked
            acts += checked
        # A backup checks the integrity of the whole database.
        server.site.run("backup", tmp_path / "after.zip")
    print(f"\n{database}: {kills} kills, {acts} acts, {unheard} saved but cut off before the reply")
