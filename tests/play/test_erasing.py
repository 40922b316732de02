import asyncio

from gin_rummy import Draw
from gin_rummy.game.modes import Mode
from gin_rummy.game.players import Player
from gin_rummy.game.record import begin
from gin_rummy.play import changes, erasing, matches
from gin_rummy.play.services import Services
from gin_rummy.store import players
from gin_rummy.store.migrate import migrate
from gin_rummy.system import now_ms, random_hex
from tests.benchmarks.server.copies import copy_match
from tests.support import loops

MATCHES = 10_000


def count_matches(connection):
    return connection.exec_driver_sql("SELECT count(*) FROM seats WHERE player_id = 'erased'").scalar()


def test_erasing_a_long_history_holds_up_nobody_elses_move(tmp_path):
    async def start(name):
        await services.database.write(players.add, Player(id=name, name=None, kind="bot", created_at=0), name)
        seated = await matches.start(services, name, begin("learner", Mode.PRACTICE, None, now_ms(), random_hex))
        return matches.Address(name, seated.record.id)

    async def left_after_a_move():
        await start("erased")
        copy_match(url, MATCHES)
        other = await start("other")
        erasure = asyncio.create_task(erasing.erase(services, "erased"))
        while await services.database.read(count_matches) == MATCHES:
            assert not erasure.done()
        assert (await changes.submit(services, other, Draw("stock"), 1)).record.version == 2
        return await services.database.read(count_matches)

    migrate(url := f"sqlite:///{tmp_path}/game.sqlite3")
    services = Services(url)
    left = loops.run(left_after_a_move())
    services.close()
    assert MATCHES * 0.9 < left < MATCHES
