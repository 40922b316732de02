"""Two server processes on one database."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from tests.support.client import Player, ok, sensible_move
from tests.support.numbers import number_won_in
from tests.support.server import Server
from tests.support.stored import execute, ranked_with_deals_of


@pytest.fixture
def twins(database_url):
    """One player at each of two servers, which were started together on the empty database."""
    servers = [Server(database_url), Server(database_url)]
    for server in servers:
        server.launch()
    try:
        for server in servers:
            server.wait_until_ready()
        first = Player(servers[0].url)
        yield first, Player(servers[1].url, token=first.token)
    finally:
        for server in servers:
            server.stop()


def race(twins, match, requests):
    start = Barrier(2)

    def send(player, request):
        start.wait()
        return player.send(match, *request)

    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(send, twins, requests))


def test_racing_processes_play_each_move_once_and_set_one_record(database_url, twins):
    match = ranked_with_deals_of(database_url, twins[0], number_won_in(2))
    while not match["winner"]:
        one, other = map(ok, race(twins, match, [sensible_move(match)] * 2))
        assert one["version"] == other["version"] == match["version"] + 1
        assert (one["moves"], one["records"]) == (other["moves"], other["records"])
        match = one
    assert match["records"]["fastest"] == {"improved": True, "rank": 1}
    assert execute(database_url, "SELECT count(*) FROM steps") == [(match["version"] - 1,)]
    assert [len(rows) for rows in twins[1].get("/leaderboards/learner").values()] == [1, 1]

    for _ in range(10):
        match = twins[0].start()
        replies = race(twins, match, [("draw", {"source": "stock"}), ("draw", {"source": "upcard"})])
        assert sorted(reply.status_code for reply in replies) == [200, 409]
        match = twins[0].reload(match)
        assert len(match["moves"]) == 1
        assert len({ok(reply)["id"] for reply in race(twins, match, [("restart", {})] * 2)}) == 1
