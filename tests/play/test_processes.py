import asyncio
import os
import time

import psutil
import pytest

from gin_rummy.play import processes
from gin_rummy.play.errors import Unavailable
from gin_rummy.play.processes import ProcessPool, pool_size
from tests.support import loops
from tests.support.server import is_alive, wait_until

pytestmark = pytest.mark.slow


def with_pool(use):
    async def main():
        pool = ProcessPool(niceness=0)
        try:
            await use(pool)
        finally:
            pool.close()

    loops.run(main())


async def until_one_exits(*pids):
    watched = [psutil.Process(pid) for pid in pids if psutil.pid_exists(pid)]
    await asyncio.to_thread(wait_until, lambda: sum(map(is_alive, watched)) < len(pids), "a process to exit")


def test_a_process_that_times_out_is_killed(monkeypatch):
    async def use(pool):
        pid = await pool.run(os.getpid)
        monkeypatch.setattr(processes, "TIMEOUT_SECONDS", 0.1)
        with pytest.raises(Unavailable):
            await pool.run(time.sleep, 600)
        await until_one_exits(pid)

    with_pool(use)


def test_a_process_that_died_idle_costs_no_request_and_work_that_kills_one_is_refused():
    async def use(pool):
        psutil.Process(pid := await pool.run(os.getpid)).kill()
        assert await pool.run(os.getpid) != pid
        with pytest.raises(Unavailable):
            await pool.run(os._exit, 1)

    with_pool(use)


def test_the_pool_grows_with_the_work_and_shrinks_to_one(monkeypatch):
    monkeypatch.setattr(processes, "SPARE_SECONDS", 0)

    async def use(pool):
        pids = await asyncio.gather(pool.run(os.getpid), pool.run(os.getpid))
        assert len(set(pids)) == 2
        await until_one_exits(*pids)
        assert await pool.run(os.getpid) in pids

    with_pool(use)


@pytest.mark.parametrize(
    ("workers", "memory", "size"), [(1, "max", 4), (2, "max", 2), (3, "max", 2), (8, "max", 1), (1, 512 * 2**20, 1)]
)
def test_workers_share_the_cores_as_far_as_memory_allows(monkeypatch, tmp_path, workers, memory, size):
    (limit := tmp_path / "memory.max").write_text(f"{memory}\n")
    monkeypatch.setattr(processes, "_CONTAINER_LIMITS", [limit])
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(4), raising=False)
    monkeypatch.setattr(os, "cpu_count", lambda: 4)
    monkeypatch.setattr(os, "sysconf", lambda _: 2**20)
    assert pool_size(workers) == size
