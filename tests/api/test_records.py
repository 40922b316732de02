import pytest

from gin_rummy import Outcome, Seat
from gin_rummy.system import random_hex
from tests.support.client import Player, ok, refusal, sensible_move
from tests.support.numbers import number_where, number_won_in
from tests.support.stored import HUMAN_MS, execute, ranked_with_deals_of, slow_down

HOUR = 3_600_000
NO_BESTS = {"fastest_ms": None, "fewest_hands": None}


@pytest.fixture(autouse=True)
def empty_boards(api):
    execute(api.database_url, "DELETE FROM board_rows")


@pytest.fixture
def win(api):
    def ranked_win(player, hands, hours=0):
        return player.finish(
            ranked_with_deals_of(api.database_url, player, number_won_in(hands), hours * HOUR + HUMAN_MS)
        )

    return ranked_win


def gains(match):
    return [
        (match["records"][board]["improved"], match["records"][board]["rank"]) for board in ("fastest", "fewest_hands")
    ]


def boards(player, opponent="learner", **query):
    return player.get(f"/leaderboards/{opponent}", **query)


def bests(player):
    return player.get("/players/me/records")["learner"]


def test_a_ranked_win_sets_bests_and_enters_both_boards_of_its_opponent(player, win):
    assert player.get("/players/me/records") == dict.fromkeys(["learner", "careful", "sharp", "master"], NO_BESTS)
    match = win(player, hands=4)
    assert gains(match) == [(True, 1), (True, 1)]
    assert bests(player) == {"fastest_ms": match["elapsed_ms"], "fewest_hands": 4}
    [row] = boards(player)["fastest"]
    assert (row["rank"], row["name"], row["elapsed_ms"], row["hands"]) == (1, "Anonymous", match["elapsed_ms"], 4)
    assert boards(player, "careful") == {"fastest": [], "fewest_hands": []}

    player.http.patch("/players/me", json={"name": "<b>Named</b>"})
    assert boards(player)["fewest_hands"] == [row | {"name": "<b>Named</b>"}]


def test_a_pace_that_no_person_can_play_sets_only_a_bots_records(api, player):
    transcript = player.transcript(player.finish(player.start(number=number_won_in(2))))
    at_once = transcript | {"finished_at": transcript["started_at"]}
    for kind, is_counted in (("person", False), ("bot", True)):
        other = Player(api.url, kind=kind)
        won = ok(other.http.put(f"/matches/{random_hex()}/transcript", json=at_once))
        assert (gains(won), bests(other) != NO_BESTS) == ([(is_counted, None)] * 2, is_counted)


def test_the_two_records_are_independent(player, win):
    win(player, hands=4, hours=3)
    assert gains(win(player, hands=5, hours=1)) == [(True, 1), (False, None)]
    assert gains(win(player, hands=3, hours=4)) == [(False, None), (True, 1)]
    assert gains(win(player, hands=4, hours=2)) == [(False, None), (False, None)]
    assert gains(win(player, hands=3, hours=2)) == [(False, None), (False, 1)]
    rows = {
        board: [(row["hands"], row["elapsed_ms"] // HOUR) for row in rows] for board, rows in boards(player).items()
    }
    assert rows == {"fastest": [(5, 1)], "fewest_hands": [(3, 2)]}


def test_a_board_holds_ten_and_a_tie_goes_to_the_better_other_figure(api, win):
    players = [Player(api.url, name=str(hours)) for hours in range(11)]
    for hours in (1, 0, *range(2, 10)):
        win(players[hours], hands=2, hours=hours)
    assert gains(win(players[10], hands=2, hours=10)) == [(True, None), (True, None)]
    assert [row["name"] for row in boards(players[0])["fewest_hands"]] == list("0123456789")

    players[0].http.delete("/players/me")
    assert boards(players[1])["fewest_hands"][-1]["name"] == "10"


def test_a_full_tie_goes_to_the_earlier_win(api, win):
    for name in ("first", "second", "third"):
        win(Player(api.url, name=name), hands=2)
    execute(api.database_url, "UPDATE board_rows SET elapsed_ms = 1000")
    for rows in boards(Player(api.url)).values():
        assert [row["name"] for row in rows] == ["first", "second", "third"]


def test_bots_have_their_own_boards(api, win):
    bot = Player(api.url, name="Bot", kind="bot")
    win(bot, hands=3)
    assert boards(bot)["fastest"] == []
    assert [row["name"] for row in boards(bot, kind="bot")["fastest"]] == ["Bot"]


def test_a_match_won_by_an_undercut_gives_the_defender_the_record(api, player):
    number = number_where(lambda match: match.winner is Seat.FIRST and match.results[-1].outcome is Outcome.UNDERCUT)
    match = player.finish(ranked_with_deals_of(api.database_url, player, number))
    assert (match["hands"][-1]["knocker"], match["winner"], gains(match)) == ("opponent", "you", [(True, 1), (True, 1)])


@pytest.mark.parametrize("outcome", [Outcome.KNOCK, Outcome.UNDERCUT])
def test_a_loss_sets_nothing(api, player, outcome):
    number = number_where(lambda match: match.winner is Seat.SECOND and match.results[-1].outcome is outcome)
    match = player.finish(ranked_with_deals_of(api.database_url, player, number))
    assert (match["winner"], match["records"], bests(player), boards(player)["fastest"]) == (
        "opponent",
        None,
        NO_BESTS,
        [],
    )


def test_an_unranked_win_sets_bests_but_no_row(api, player):
    match = slow_down(api.database_url, player.start(number=number_won_in(3)))
    assert gains(player.finish(match)) == [(True, None), (True, None)]
    assert boards(player) == {"fastest": [], "fewest_hands": []}


@pytest.mark.parametrize("assistance", ["hint", "undo"])
def test_an_assisted_win_sets_nothing_even_after_an_import(api, player, assistance):
    match = player.step(slow_down(api.database_url, player.start(number=number_won_in(3))))
    ok(player.send(match, assistance))
    for assisted in (ok(player.send_transcript(player.transcript(match))), player.reload(match)):
        won = player.finish(assisted)
        assert (won["winner"], won["assisted"], gains(won)) == ("you", True, [(False, None), (False, None)])
    assert bests(player) == NO_BESTS


def test_an_import_sets_bests_only_when_it_is_played_to_its_win(api, player, win):
    other = Player(api.url)
    assert gains(ok(other.send_transcript(player.transcript(win(player, hands=3))))) == [(False, None), (False, None)]
    assert bests(other) == NO_BESTS

    unfinished = player.transcript(player.step(player.start(number=number_won_in(2))))
    imported = slow_down(api.database_url, ok(other.send_transcript(unfinished)))
    assert gains(other.finish(imported)) == [(True, None), (True, None)]
    assert len(boards(other)["fewest_hands"]) == 1


def test_nothing_after_a_win_betters_its_row(api, player):
    match = ranked_with_deals_of(api.database_url, player, number_won_in(3), HOUR)
    while not (won := player.step(match))["winner"]:
        match = won
    before = boards(player), bests(player)

    assert ok(player.send(match, *sensible_move(match))) == won
    assert refusal(player.send(won, "undo")) == (409, "ranked_match")
    quicker = player.transcript(won)
    ok(player.send_transcript(quicker | {"started_at": quicker["finished_at"]}))
    ok(player.send(won, "restart"))
    assert (boards(player), bests(player)) == before


def test_an_unknown_board_is_refused(anyone):
    assert refusal(anyone.get("/leaderboards/wizard")) == (404, "not_found")
    assert refusal(anyone.get("/leaderboards/learner?kind=cat")) == (422, "invalid_request")
