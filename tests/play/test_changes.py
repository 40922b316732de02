import asyncio
import sqlite3
from contextlib import closing

from gin_rummy import Discard, Draw
from gin_rummy.play import changes
from gin_rummy.play.services import Services
from tests.support import loops


def test_a_worker_does_not_play_on_from_a_line_that_the_database_has_lost(url, services, start):
    async def draws_kept():
        address = await start("player")
        with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as live, closing(sqlite3.connect("")) as backup:
            live.backup(backup)
            lost = await changes.submit(services, address, Draw("stock"), 1)
            backup.backup(live)
        await asyncio.sleep(0.002)  # The clock counts milliseconds.
        with closing(Services(url)) as other_worker:
            kept = await changes.submit(other_worker, address, Draw("upcard"), 1)
        card = next(iter(lost.record.match.view().cards & kept.record.match.view().cards))
        return (await changes.submit(services, address, Discard(card), 2)).record.match.view(), kept

    view, kept = loops.run(draws_kept())
    assert view.history[0] == kept.record.match.view().history[0]
