import asyncio
import threading

import pytest

from heartbreaker.server import threads
from heartbreaker.server.threads import Threads


def test_quick_work_is_done_in_turn_on_one_thread(monkeypatch):
    monkeypatch.setattr(threads, "SLOW_SECONDS", 60)

    async def work():
        pool = Threads()
        return await asyncio.gather(*(pool.run(threading.get_ident) for _ in range(20)))

    assert len(set(asyncio.run(work()))) == 1


def test_slow_work_holds_up_nobody_and_nothing_runs_twice():
    released, ran = threading.Event(), []

    async def work():
        pool = Threads()
        slow = pool.run(lambda: released.wait(60))
        await asyncio.gather(*(pool.run(lambda: ran.append(released.is_set())) for _ in range(3)))
        released.set()
        await slow
        pool.first.shutdown()

    asyncio.run(work())
    assert ran == [False] * 3


def test_an_error_reaches_whoever_waits():
    async def work():
        await Threads().run(lambda: 1 / 0)

    with pytest.raises(ZeroDivisionError):
        asyncio.run(work())
