import asyncio

from gin_rummy import Draw
from gin_rummy.play import changes, erasing
from tests.benchmarks.server.copies import copy_match
from tests.support import loops

MATCHES = 10_000


def count_matches(connection):
    return connection.exec_driver_sql("SELECT count(*) FROM seats WHERE player_id = 'erased'").scalar()


def test_erasing_a_long_history_holds_up_nobody_elses_move(url, services, start):
    async def left_after_a_move():
        await start("erased")
        copy_match(url, MATCHES)
        other = await start("other")
        erasure = asyncio.create_task(erasing.erase(services, "erased"))
        while await services.database.read(count_matches) == MATCHES:
            assert not erasure.done()
        assert (await changes.submit(services, other, Draw("stock"), 1)).record.version == 2
        return await services.database.read(count_matches)

    assert MATCHES * 0.9 < loops.run(left_after_a_move()) < MATCHES
