import asyncio
from functools import partial

from gin_rummy.play import queues
from gin_rummy.play.errors import Busy, ShuttingDown
from gin_rummy.play.queues import FairQueue
from tests.support import loops


def outcomes(names, *, each=9, total=9, meanwhile=lambda queue, tasks: None):
    """Queue a job for each name, whose first letter is its player. Gives the jobs run, and how each request ended."""
    ran = []

    async def job(name):
        await asyncio.sleep(0)
        ran.append(name)
        return 1 / len(name[1:])

    async def main():
        queue = FairQueue("jobs", each=each, total=total)
        tasks = [asyncio.create_task(queue.run(name[0], lambda name=name: job(name))) for name in names]
        await asyncio.sleep(0)
        meanwhile(queue, tasks)
        return [type(ended) for ended in await asyncio.gather(*tasks, return_exceptions=True)]

    return ran, loops.run(main())


def test_players_take_turns():
    assert outcomes(["a1", "a2", "a3", "b1", "b2", "c1"])[0] == ["a1", "b1", "c1", "a2", "b2", "a3"]


def test_past_either_depth_comes_a_refusal():
    assert outcomes(["a1", "a2", "a3", "b1", "c1"], each=2, total=3)[1] == [float, float, Busy, float, Busy]


def test_a_job_that_nobody_awaits_is_dropped():
    assert outcomes(["a1", "a2", "a3"], meanwhile=lambda _, tasks: tasks[1].cancel())[0] == ["a1", "a3"]


def test_a_failure_is_its_own_jobs_alone():
    assert outcomes(["a", "a2"])[1] == [ZeroDivisionError, float]


def test_closing_refuses_what_has_not_begun():
    assert outcomes(["a1", "b1"], meanwhile=lambda queue, _: queue.close()) == ([], [ShuttingDown, ShuttingDown])


def test_several_players_jobs_run_at_once_and_one_players_never_do():
    running, seen = [], []

    async def job(name):
        running.append(name[0])
        await asyncio.sleep(0)
        seen.append("".join(sorted(running)))
        running.remove(name[0])

    async def main():
        queue = FairQueue("jobs", each=9, total=9, at_once=2)
        await asyncio.gather(*(queue.run(name[0], partial(job, name)) for name in ("a1", "a2", "a3", "a4", "b1", "c1")))

    loops.run(main())
    assert (len(seen), seen[0], max(map(len, seen)), "aa" in seen) == (6, "ab", 2, False)


def test_a_resting_player_sits_out_while_others_go_on(monkeypatch):
    monkeypatch.setattr(queues, "_REST_FOR_WORK", 10**6)
    monkeypatch.setattr(queues, "_LONGEST_REST_SECONDS", 10**6)

    async def main():
        queue = FairQueue("jobs", each=9, total=9, rests=True)
        await queue.run("a", partial(asyncio.sleep, 0.01))
        resting = asyncio.create_task(queue.run("a", partial(asyncio.sleep, 0)))
        for other in "bcd":
            await queue.run(other, partial(asyncio.sleep, 0))
        return resting.done()

    assert not loops.run(main())
