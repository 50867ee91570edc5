from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psutil
import pytest

from tests.ops.table import Table, next_kinds, sheet
from tests.servers import Api, eventually


@pytest.fixture(scope="module")
def machines(new_site, tmp_path_factory):
    """Two servers that share only PostgreSQL and the key. The first has two workers."""
    first = new_site("postgres")
    second = new_site(DATABASE_URL=first.environment["DATABASE_URL"])
    with first.serve("--workers", 2) as one, second.serve() as two:
        yield one, two


def test_an_act_on_one_worker_reaches_listeners_on_all(machines):
    table = Table(machines[1])
    ada = table.add(sheet("Ada"))
    with ExitStack() as stack:
        sockets = [stack.enter_context(table.listen(server)) for server in machines * 6]
        table.check(ada)
        assert [next_kinds(socket) for socket in sockets] == [["box.checked"]] * 12


def test_one_key_sent_to_every_worker_acts_once(machines):
    table = Table(machines[0])
    ada = table.add(sheet("Ada"))

    def check(server):
        body = {"trait": ada["traits"][0]["id"]}
        api = Api(server, server.site.tokens[0])
        return api.send("POST", f"characters/{ada['id']}/check/", body, key="once")

    with ThreadPoolExecutor(12) as threads:
        replies = list(threads.map(check, machines * 6))
    assert {(reply.status, reply.data) for reply in replies} == {(200, replies[0].data)}
    assert table.checked(ada) == 1


def test_workers_end_with_a_parent_that_is_killed(machines):
    server = machines[0]
    assert len(psutil.Process(server.process.pid).children()) >= 2
    server.process.kill()
    # The pipe closes when the last process that holds it has ended.
    eventually(lambda: not server.reader.is_alive())
