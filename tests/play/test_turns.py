import asyncio

from gin_rummy.play import turns
from gin_rummy.play.errors import Busy
from gin_rummy.play.queues import FairQueue
from gin_rummy.play.turns import Turns, standing_aside
from tests.support import loops


def outcomes(*requests):
    """Starts each `(sender, work)` in order, and returns what it gave or the kind of error."""

    async def main():
        shared = Turns()

        async def run(sender, work):
            async with shared.of(sender):
                return await work()

        ended = await asyncio.gather(*(run(*request) for request in requests), return_exceptions=True)
        return [type(each) if isinstance(each, Exception) else each for each in ended]

    return loops.run(main())


async def nothing():
    pass


def test_a_backlog_waits_for_other_senders_even_if_its_requests_never_await():
    order = []

    def note(sender):
        async def work():
            order.append(sender)

        return sender, work

    outcomes(*map(note, "aaab"))
    assert "".join(order) == "abaa"


def test_a_request_that_waits_for_its_body_or_in_a_queue_holds_up_none_of_its_senders():
    done, queue = asyncio.Event(), FairQueue("jobs", each=1, total=1)

    async def read_body():
        async with standing_aside():
            return await done.wait()

    async def last():
        done.set()

    assert outcomes(("a", read_body), ("a", lambda: queue.run("a", done.wait)), ("a", last)) == [True, True, None]


def test_past_the_depth_comes_a_refusal_for_that_sender_alone(monkeypatch):
    monkeypatch.setattr(turns, "WAITING_EACH", 2)
    assert outcomes(*[("a", nothing)] * 4, ("b", nothing)) == [None, None, None, Busy, None]


def test_a_request_behind_a_stuck_one_is_refused(monkeypatch):
    monkeypatch.setattr(turns, "_PATIENCE_SECONDS", 0.01)
    assert outcomes(("a", lambda: asyncio.sleep(0.1)), ("a", nothing)) == [None, Busy]


def test_a_failure_passes_the_turn_on():
    async def fail():
        raise ValueError

    assert outcomes(("a", fail), ("a", nothing)) == [ValueError, None]
