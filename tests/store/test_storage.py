"""What is stored has a bound: the quota, the cache of analyses, a match's log and the change log."""

import asyncio
import random
from contextlib import closing

import pytest

from gin_rummy import Draw, Phase, Source
from gin_rummy.arena.players import new_bot
from gin_rummy.game.errors import CannotMerge, NoSuchMatch, StaleVersion
from gin_rummy.game.log import Command, LoggedMatch
from gin_rummy.game.modes import Mode
from gin_rummy.game.players import Kind
from gin_rummy.game.record import begin
from gin_rummy.play import analyses, changes, history, linking, matches, players, transcripts
from gin_rummy.play.services import Services
from gin_rummy.store import analyses as cache
from gin_rummy.store import changes as change_log
from gin_rummy.store import devices, ledger
from gin_rummy.store import matches as stored_matches
from gin_rummy.store.connection import open_engine
from gin_rummy.store.maintenance import prune
from gin_rummy.store.migrate import migrate
from gin_rummy.store.packing import unpack
from gin_rummy.system import now_ms, random_hex
from gin_rummy.wire.transcripts import Upload
from tests.support import loops
from tests.support.client import Player, ok, refusal
from tests.support.friends import Friend
from tests.support.server import Server
from tests.support.stored import database, execute
from tests.support.transcripts import canceled_hands, compact


@pytest.fixture
def services(database_url, monkeypatch):
    migrate(database_url)
    with closing(Services(database_url)) as services:
        monkeypatch.setattr(services.analyst, "run", asyncio.to_thread)
        yield services


def new_match():
    return begin("learner", Mode.NUMBERED, 1, now_ms(), random_hex)


async def new_caller(services):
    return players.caller_of((await players.register(services, None, Kind.BOT))[1])


async def start(services):
    caller = await new_caller(services)
    return matches.MatchRef(caller, (await matches.start(services, caller, new_match())).record.id)


async def finish_hand(services, ref, bot):
    record = (await matches.load(services, ref)).record
    while record.match.phase is not Phase.HAND_OVER:
        record = (await changes.submit(services, ref, bot(record.match.view()), None)).record


def assert_usage_is_exact(url):
    steps = sum(100 + len(moves.encode()) for (moves,) in execute(url, "SELECT moves FROM steps"))
    [(seats,)] = execute(url, "SELECT count(*) FROM seats")
    assert execute(url, "SELECT sum(stored_bytes) FROM players") == [(steps + 1000 * seats,)]


@pytest.mark.slow
def test_the_quota_stops_new_matches_and_uploads_and_nothing_in_play(database_url):
    with Server(database_url, env={"GIN_RUMMY_QUOTA_MB": "1"}) as server:
        player, other = Player(server.url), Player(server.url)
        new = {"opponent": "learner", "mode": "practice", "id": "a" * 32}
        live = player.step(ok(player.http.post("/matches", json=new)))
        host = Friend(server.url, token=player.token)
        ok(Friend(server.url).accept(host.invite()["invite"]))
        offer = ok(host.offer(id="c" * 32))
        here, further = (
            player.transcript(live),
            other.transcript(other.step(ok(other.send_transcript(player.transcript(live))))),
        )
        wordy, dice = canceled_hands(10), random.Random(1)
        for moves in wordy["hands"]:
            for move in moves:
                move["reason"] = "".join(chr(dice.randrange(0x4E00, 0x9FFF)) for _ in range(1000))
        ok(player.http.post("/matches/import", content=compact(wordy)))

        refused = [
            player.send_transcript(here),
            player.http.put(f"/matches/{'b' * 32}/transcript", json=here),
            player.http.put(f"{live['path']}/transcript", json=further),
            player.http.post("/matches", json={"opponent": "learner"}),
            player.http.post("/friend-matches"),
            host.offer(id="d" * 32),
            player.send(live, "restart"),
        ]
        assert [refusal(reply) for reply in refused] == [(409, "quota_reached")] * 7
        assert ok(host.offer(id=offer["id"]))["id"] == offer["id"]
        assert "1 MB" in refused[0].json()["detail"]
        for repeat in (
            player.http.post("/matches", json=new),
            player.http.put(f"{live['path']}/transcript", json=here),
        ):
            assert ok(repeat)["version"] == live["version"]
        assert player.finish(live)["winner"]
        assert other.start()

        ok(other.http.post("/players/me/merge", json={"token": player.token}))
        assert refusal(other.http.post("/matches", json={"opponent": "learner"})) == (409, "quota_reached")
        assert_usage_is_exact(database_url)
        assert refusal(Friend(server.url).http.post("/friend-matches", json={"mod": 1})) == (422, "invalid_request")


def test_usage_follows_uploads_and_deletions(services, database_url):
    async def main():
        ref = matches.MatchRef(await new_caller(services), "a" * 32)
        for hands in (1, 2):
            await transcripts.upload(services, ref, Upload.model_validate(canceled_hands(hands)), None)
        await changes.submit(services, await start(services), Draw(Source.STOCK), None)

    loops.run(main())
    assert_usage_is_exact(database_url)
    assert prune(open_engine(database_url), now_ms() + 1, now_ms(), dry_run=False) == 1
    assert_usage_is_exact(database_url)


def test_an_analysis_that_left_the_cache_is_computed_again_and_its_marks_and_drills_stay(
    services, database_url, monkeypatch
):
    monkeypatch.setattr(cache, "KEPT", 1)

    def studied():
        return [execute(database_url, f"SELECT * FROM {table} WHERE match_key = 1") for table in ("hands", "drills")]

    async def main():
        first, second = await start(services), await start(services)
        for ref in (first, second):
            await finish_hand(services, ref, new_bot("gin-only"))
        analysis = await analyses.analysis(services, first, 1)
        sheet, before = await history.score_sheet(services, first.caller, first.match_id), studied()
        await analyses.analysis(services, second, 1)
        assert (execute(database_url, "SELECT match_key FROM analyses"), studied()) == ([(2,)], before)
        assert sheet.worst_moves
        assert await history.score_sheet(services, first.caller, first.match_id) == sheet
        assert await analyses.analysis(services, first, 1) == analysis

    loops.run(main())


def test_undoing_for_ever_grows_neither_the_match_nor_the_change_log(services, database_url, monkeypatch):
    monkeypatch.setattr(change_log, "KEPT_ROWS", 10)
    monkeypatch.setattr(change_log, "_TRIM_CHANCE", 1)

    async def main():
        plain, undone = await start(services), await start(services)
        for request in [Draw(Source.STOCK), Command.UNDO] * 60:
            match = await changes.submit(services, undone, request, None)
        assert execute(database_url, "SELECT count(*) FROM steps") == [(64,)]
        assert execute(database_url, "SELECT count(*) FROM changes WHERE match_key = 2") == [(10,)]
        repeated = await changes.submit(services, undone, Command.UNDO, match.record.version - 1)
        assert repeated.record == match.record
        for ref in (plain, undone):
            await finish_hand(services, ref, new_bot("baseline"))
        return [await matches.review(services, await matches.load(services, ref), 1) for ref in (plain, undone)]

    one, other = loops.run(main())
    assert one.moves == other.moves
    assert_usage_is_exact(database_url)


def test_a_stale_move_reads_only_a_few_steps_of_a_long_match(services, monkeypatch):
    read = []
    monkeypatch.setattr(stored_matches, "unpack", lambda stored: read.append(stored) or unpack(stored))

    async def main():
        ref = matches.MatchRef(await new_caller(services), "a" * 32)
        match, _ = await transcripts.upload(services, ref, Upload.model_validate(canceled_hands(10)), None)
        for version in (0, 5, match.record.version - 200):
            with pytest.raises(StaleVersion):
                await changes.submit(services, ref, Command.RESTART, version)

    loops.run(main())
    assert 0 < len(read) <= 3 * 64


def test_a_player_has_only_so_many_tokens(services, database_url, monkeypatch):
    monkeypatch.setattr(devices, "MOST_KEPT", 3)

    async def main():
        caller, (_, other) = await new_caller(services), await players.register(services, None, Kind.BOT)
        await players.claim(services, caller, None, Kind.BOT, ["a", "a", "b", "c"], [caller], None)
        with pytest.raises(CannotMerge, match="3 devices"):
            await linking.merge(services, caller, other, None)

    loops.run(main())
    assert execute(database_url, "SELECT count(*) FROM tokens GROUP BY player_id ORDER BY 1") == [(1,), (3,)]


@pytest.mark.slow
@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
def test_an_id_that_another_player_takes_at_the_last_moment_is_not_found(services, database_url, monkeypatch):
    exists, rivals = stored_matches.exists, []

    def exists_and_then_taken(connection, match_id):
        found = exists(connection, match_id)
        if rivals:
            with database(database_url) as other:
                ledger.add(other, rivals.pop(), LoggedMatch(new_match()._replace(id=match_id), ()))
        return found

    async def main():
        rivals.append(await new_caller(services))
        ref = matches.MatchRef(await new_caller(services), "a" * 32)
        await transcripts.upload(services, ref, Upload.model_validate(canceled_hands(1)), None)

    monkeypatch.setattr(stored_matches, "exists", exists_and_then_taken)
    with pytest.raises(NoSuchMatch):
        loops.run(main())
