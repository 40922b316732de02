"""A server under strain stays fair, and says what is wrong."""

import shutil
import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx
import psutil
import pytest

from gin_rummy.api.connections import HEADERS_SECONDS
from tests.support.client import Player, connect, ok, refusal, sensible_move
from tests.support.friends import seated
from tests.support.postgres import Postgres
from tests.support.server import Server, wait_until
from tests.support.stored import database, execute
from tests.support.transcripts import canceled_hands

pytestmark = pytest.mark.slow


@pytest.fixture
def own_server(tmp_path):
    with Server(f"sqlite:///{tmp_path}/game.sqlite3") as running:
        yield running


def health(server):
    return httpx.get(f"{server.url}/healthz", trust_env=False, timeout=30)


def analyses_to_ask_for(player, count):
    match = ok(player.send_transcript(canceled_hands(count)))
    return [f"/matches/{match['id']}/hands/{number}/analysis" for number in range(1, count + 1)]


@contextmanager
def asked(server, player, paths):
    """Requests whose answers nobody has read yet. They hang up on the way out."""
    with ExitStack() as stack:
        connections = [stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 60)) for _ in paths]
        for connection, path in zip(connections, paths, strict=True):
            connection.sendall(player.raw_get(path))
        yield connections


def analysed(server):
    return execute(server.database_url, "SELECT count(*) FROM analyses")[0][0]


def test_a_backlog_holds_up_nobody_else_and_goes_when_its_client_does(own_server):
    keen, other = Player(own_server.url), Player(own_server.url)
    backlog, (first, second, third) = analyses_to_ask_for(keen, 40), analyses_to_ask_for(other, 3)
    other.get(first)
    with asked(own_server, keen, backlog[:32]):
        wait_until(lambda: analysed(own_server) > 1, "the backlog to be under way")
        other.get(second)
        other.get("/players/me/stats")
        assert other.transcript(other.step(other.step(other.start("master"))))["hands"]
    for _ in range(2):
        other.get(third)
    with asked(own_server, keen, backlog[-1:]) as [last]:
        assert b" 200 " in last.recv(100)
    assert analysed(own_server) < 30, "Those that had hung up were computed all the same."

    with ThreadPoolExecutor(40) as pool:
        replies = as_completed(pool.submit(keen.http.get, backlog[-2]) for _ in range(40))
        statuses = [reply.result().status_code for reply in replies]
    assert set(statuses) <= {200, 429}
    assert "Traceback" not in own_server.log


def test_past_the_depth_comes_a_429_and_a_shutdown_answers_all_that_waits(own_server):
    keen, (_, guest, match) = Player(own_server.url), seated(own_server.url)
    with (
        asked(own_server, guest, [f"/friend-matches/{match['id']}?after=9"]) as [waiting],
        asked(own_server, keen, analyses_to_ask_for(keen, 60)) as connections,
    ):
        wait_until(lambda: analysed(own_server), "the backlog to be under way")
        own_server.stop()
        replies = [connection.recv(4096) for connection in connections]
        assert b" 200 " in waiting.recv(100)
    assert {int(reply.split()[1]) for reply in replies} == {200, 429, 503}
    assert all(b"application/problem+json" in reply for reply in replies if b" 200 " not in reply[:15])
    assert "Traceback" not in own_server.log


def test_a_killed_thinking_process_is_replaced_and_none_outlives_the_server(own_server):
    player = Player(own_server.url)
    match = player.step(player.step(player.step(player.start("master", number=1))))
    server = psutil.Process(own_server.process.pid)
    [helper] = [child for child in server.children() if "spawn_main" in " ".join(child.cmdline())]
    helper.kill()
    assert player.step(match)["version"] == match["version"] + 1
    helpers = server.children()
    own_server.process.kill()
    wait_until(
        lambda: all(not each.is_running() or each.status() == "zombie" for each in helpers), "the helper to exit"
    )


@pytest.mark.parametrize("suffixes", [("", "-wal", "-shm"), ("-wal",)], ids=["all", "log"])
def test_nothing_is_acknowledged_once_the_sqlite_files_are_deleted_even_behind_a_symlink(
    own_server, tmp_path, suffixes
):
    own_server.stop()
    (link := tmp_path / "link.sqlite3").symlink_to("game.sqlite3")
    own_server.database_url = f"sqlite:///{link}"
    own_server.start()
    player = Player(own_server.url)
    match = player.start()
    for suffix in suffixes:
        Path(f"{tmp_path}/game.sqlite3{suffix}").unlink()
    for reply in (player.http.post("/players"), player.send(match, *sensible_move(match)), health(own_server)):
        assert refusal(reply) == (503, "unavailable")
    assert "deleted or replaced" in own_server.log
    assert Path(tmp_path, "game.sqlite3").exists() is ("" not in suffixes)


def test_silent_and_half_sent_connections_are_closed(server):
    whole = b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n"
    with ExitStack() as stack:
        silent, half, dripping, second, idle = (
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 30)) for _ in range(5)
        )
        for connection in (second, idle):
            connection.sendall(whole)
            wait_until(lambda connection=connection: b'"ok"' in connection.recv(4096), "the first reply")
        for connection in (half, dripping, second):
            connection.sendall(whole[:20])
        for byte in whole[20:23]:
            time.sleep(HEADERS_SECONDS / 5)
            dripping.sendall(bytes([byte]))
        assert [connection.recv(1) for connection in (silent, half, dripping, second)] == [b""] * 4
        idle.sendall(whole)
        assert b" 200 " in idle.recv(100)


def test_a_frozen_postgresql_gives_503_and_the_server_recovers():
    with Postgres() as postgres, Server(postgres.new_database()) as server, ThreadPoolExecutor(2) as pool:
        player = Player(server.url)
        match = player.start()
        frozen = [master := psutil.Process(postgres.pid), *master.children()]
        for process in frozen:
            process.suspend()
        try:
            replies = [pool.submit(health, server), pool.submit(player.send, match, *sensible_move(match))]
            assert [refusal(reply.result(timeout=20)) for reply in replies] == [(503, "unavailable")] * 2
        finally:
            for process in frozen:
                process.resume()
        assert player.step(match)["version"] == 2


def test_one_locked_match_fails_nobody_elses_move(postgres):
    with Server(postgres.new_database()) as server, ThreadPoolExecutor(16) as pool:
        unlucky, other = Player(server.url), Player(server.url)
        locked = unlucky.start()
        with database(server.database_url) as connection:
            connection.exec_driver_sql("SELECT key FROM matches FOR UPDATE")
            waiting = [pool.submit(unlucky.send, locked, *sensible_move(locked)) for _ in range(16)]
            assert other.step(other.step(other.start()))["version"] == 3
            assert not any(reply.done() for reply in waiting)
        assert {ok(reply.result())["version"] for reply in waiting} == {2}


def test_a_restart_finishes_an_interrupted_erasure(own_server):
    player, other = Player(own_server.url), Player(own_server.url)
    for _ in range(35):
        player.start()
    kept = other.start()
    own = {"id": player.get("/players/me")["id"]}
    own_server.stop()
    execute(own_server.database_url, "DELETE FROM tokens WHERE player_id = :id", **own)
    own_server.start()
    wait_until(
        lambda: not execute(own_server.database_url, "SELECT id FROM players WHERE id = :id", **own), "the erasure"
    )
    assert execute(own_server.database_url, "SELECT id FROM matches") == [(kept["id"],)]


@pytest.mark.skipif(not shutil.which("curl"), reason="curl is missing: install it")
def test_a_client_that_offers_http2_has_its_body_read(server):
    offer = ["curl", "--silent", "--verbose", "--noproxy", "*", "--http2", f"{server.url}/api/v1/players"]
    run = subprocess.run([*offer, "--data", '{"name": "b", "kind": "bot"}'], capture_output=True, text=True, check=True)
    assert ("Upgrade: h2c" in run.stderr, '"name":"b","kind":"bot"' in run.stdout) == (True, True)


def test_pgbouncer_in_transaction_mode(postgres):
    with postgres.pooler() as pooled, Server(pooled(postgres.new_database())) as server, ThreadPoolExecutor(6) as pool:
        players = [Player(server.url) for _ in range(6)]
        ended = pool.map(lambda player: player.finish_hand(player.start(number=1)), players)
        assert [len(match["hands"]) for match in ended] == [1] * 6


@pytest.mark.parametrize("workers", [1, 2])
def test_listening_on_both_kinds_of_address_is_the_same_for_any_number_of_workers(tmp_path, workers):
    env = {"GIN_RUMMY_HOST": "::", "GIN_RUMMY_RATE_LIMITS": "on"}
    with Server(f"sqlite:///{tmp_path}/game.sqlite3", workers=workers, env=env) as server:
        http = connect(server.url)
        # More than one address may make, so they pass only if the proxy at 127.0.0.1 is believed.
        replies = (http.post("/players", headers={"X-Forwarded-For": f"203.0.113.{n}"}) for n in range(130))
        assert {reply.status_code for reply in replies} == {201}
