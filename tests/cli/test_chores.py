"""An operator's commands, run beside a live server."""

import pytest

from tests.support.client import Player, ok, refusal
from tests.support.friends import seated
from tests.support.numbers import number_won_in
from tests.support.stored import execute, ranked_with_deals_of

DAY = 86_400_000


@pytest.fixture
def chore(gin_rummy, server):
    return lambda *arguments: gin_rummy(*arguments, "--database-url", server.database_url)


def test_a_row_can_be_listed_and_removed(chore, server):
    player = Player(server.url, name="Suspiciously quick", kind="bot")
    player.finish(ranked_with_deals_of(server.database_url, player, number_won_in(2)))
    player_id = player.get("/players/me")["id"]
    assert chore("top10", "learner", "--kind", "bot")[1].count(player_id) == 2

    assert chore("top10", "learner", "--remove", player_id, "--board", "fastest")[0] == 0
    boards = player.get("/leaderboards/learner", kind="bot")
    listed = {board for board, rows in boards.items() if "Suspiciously quick" in [row["name"] for row in rows]}
    assert listed == {"fewest_hands"}
    status, _, errors = chore("top10", "learner", "--remove", player_id, "--board", "fastest")
    assert (status, "has no row" in errors) == (1, True)


def test_pruning_takes_old_matches_with_no_finished_hand(chore, server):
    player = Player(server.url)
    finished, idle, restarted = player.finish(player.start(number=number_won_in(2))), player.start(), player.start()
    player.send(restarted, "restart")
    own = "SELECT match_key FROM seats WHERE player_id = :player"
    ageing = f"UPDATE matches SET updated_at = updated_at - :age WHERE key IN ({own})"
    execute(server.database_url, ageing, age=40 * DAY, player=player.get("/players/me")["id"])
    recent = player.start()

    assert "Deleted 0 " in chore("prune")[1]
    assert "Would delete 3 " in chore("prune", "--days", 30, "--dry-run")[1]
    assert "Deleted 3 matches with no finished hand" in chore("prune", "--days", 30)[1]
    assert [match["id"] for match in player.get("/matches")["items"]] == [recent["id"], finished["id"]]
    assert refusal(player.send(idle, "draw", {"source": "stock"})) == (404, "not_found")
    assert chore("prune", "--days", 0)[0] == 1


def test_pruning_spares_finished_hands_live_friend_matches_and_standing_invitations(chore, server):
    host, _, live = seated(server.url)
    alone = Player(server.url, token=host.token)
    at_the_review = alone.finish_hand(alone.start(number=1))
    restarted = alone.step(alone.finish_hand(alone.start(number=2)))
    ok(alone.send(restarted, "restart"))
    standing, lapsed, canceled = (host.invite() for _ in range(3))
    ok(host.send(canceled, "cancel"))
    ageing = "UPDATE matches SET updated_at = updated_at - :age, started_at = started_at - :age WHERE id = :id"
    ages = [(live, 400), (at_the_review, 400), (restarted, 400), (standing, 6), (lapsed, 8), (canceled, 2)]
    for match, days in ages:
        execute(server.database_url, ageing, age=days * DAY, id=match["id"])
    figures = host.get("/players/me/stats")

    assert chore("prune", "--days", 1)[0] == 0
    left = {row[0] for row in execute(server.database_url, "SELECT id FROM matches")}
    assert [match["id"] in left for match, _ in ages] == [True, True, True, True, False, False]
    assert host.get("/players/me/stats") == figures


@pytest.mark.parametrize("arguments", [("prune",), ("top10", "learner"), ("backup", "copy.sqlite3")])
def test_a_mistyped_path_creates_no_database(gin_rummy, tmp_path, arguments):
    status, _, errors = gin_rummy(*arguments, "--database-url", f"sqlite:///{tmp_path}/mistyped.sqlite3")
    assert (status, "There is no database" in errors, list(tmp_path.iterdir())) == (1, True, [])


def test_a_match_can_be_restarted_again_once_its_successor_is_pruned(chore, server):
    player = Player(server.url)
    finished = player.finish(player.start(number=number_won_in(2)))
    successor = ok(player.send(finished, "restart"))
    execute(server.database_url, "UPDATE matches SET updated_at = 0 WHERE id = :id", id=successor["id"])
    assert "Deleted 1 " in chore("prune")[1]
    another = ok(player.send(finished, "restart"))
    assert (another["id"] != successor["id"], another["cards"]) == (True, successor["cards"])
    assert ok(player.send(finished, "restart"))["id"] == another["id"]


@pytest.mark.parametrize("arguments", [("prune",), ("top10", "learner")])
def test_a_chore_never_migrates(gin_rummy, tmp_path, arguments):
    (empty := tmp_path / "empty.sqlite3").touch()
    status, _, errors = gin_rummy(*arguments, "--database-url", f"sqlite:///{empty}")
    assert (status, "gin-rummy serve" in errors, empty.read_bytes()) == (1, True, b"")
