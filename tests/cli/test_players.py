"""`gin-rummy players`, run beside a live server."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from gin_rummy.store import erasing
from tests.support.client import Player, ok, refusal
from tests.support.friends import Friend
from tests.support.stored import database


@pytest.fixture
def players(gin_rummy, server):
    """Runs on a thread of its own: erasing needs an event loop, and Playwright may have left one running here."""
    with ThreadPoolExecutor(1) as thread:
        where = ("--database-url", server.database_url)
        yield lambda *arguments: thread.submit(gin_rummy, "players", *arguments, *where).result()


def test_a_lost_player_is_found_and_given_a_code(players, server):
    lost = Player(server.url, name="Åsa 100% Lost")
    match, player_id = lost.start(), lost.get("/players/me")["id"]
    for wanted in ("åSA 100%", match["id"], player_id):
        assert [line.split()[:3] for line in players(wanted)[1].splitlines()[1:]] == [[player_id, "person", "1"]]
    assert "No player has" in players("Åsa _")[2]

    device = Player(server.url)
    ok(device.http.post("/players/me/merge", json={"code": players(player_id, "--link")[1].split()[0]}))
    assert device.reload(match)["id"] == match["id"]


def test_a_player_is_erased_by_id_alone_and_resigns(players, server):
    erased, friend = Friend(server.url, name="Rude name"), Friend(server.url)
    match = ok(friend.accept(erased.invite()["invite"]))
    assert players("Rude name", "--erase")[0] == 1
    assert players(erased.get("/players/me")["id"], "--erase")[:2] == (0, "Erased Rude name.\n")
    assert refusal(erased.http.put("/players/me")) == (401, "signed_out")
    assert (friend.reload(match)["winner"], friend.reload(match)["opponent_gone"]) == ("you", True)


def test_a_player_who_is_half_erased_gets_no_code_and_can_be_erased_again(players, server):
    player_id = Player(server.url).get("/players/me")["id"]
    with database(server.database_url) as connection:
        erasing.begin(connection, player_id)
    status, _, errors = players(player_id, "--link")
    assert (status, "being erased" in errors) == (1, True)
    assert (players(player_id, "--erase")[0], players(player_id)[0]) == (0, 1)
