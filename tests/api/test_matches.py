import hashlib
import re

import pytest

from gin_rummy import Seat, new_match
from tests.support.client import LIVE, Player, ok, refusal, timeless
from tests.support.stored import stored_game

OPPONENTS = ["learner", "careful", "sharp", "master"]


def test_the_opponents_are_listed(anyone):
    assert [opponent["id"] for opponent in ok(anyone.get("/opponents"))] == OPPONENTS


def test_a_match_is_ranked_by_default_and_keeps_its_seed_until_it_ends(player):
    created = player.http.post("/matches", json={"opponent": "learner"})
    match = created.json()
    assert created.status_code == 201
    assert (match["mode"], match["phase"], match["seed"], match["records"]) == ("ranked", "draw", None, None)
    assert (len(match["cards"]), match["stock_count"], match["discard_pile"]) == (10, 31, [match["upcard"]])

    ended = player.finish(match)
    assert re.fullmatch("[0-9a-f]{32}", ended["seed"])
    assert hashlib.sha256(ended["seed"].encode()).hexdigest() == match["commitment"]
    assert ended["score"][ended["winner"]] >= 100
    assert player.reload(ended) == ended


def test_a_number_deals_the_same_against_each_opponent(player):
    deals = []
    for opponent in OPPONENTS:
        match = player.finish_hand(player.start(opponent, number=7))
        deals.append((player.get(f"/matches/{match['id']}/hands/1/review")["deal"], player.step(match)["cards"]))
    assert deals[0] == deals[1] == deals[2]
    assert deals[0][0]["you"] == [card.code for card in new_match("match-7").view().cards]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "opponent is required"),
        ({"opponent": "wizard"}, "wizard"),
        ({"opponent": "learner", "mod": "practice"}, "mod is not a field"),
        ({"opponent": "learner", "mode": "numbered"}, "needs its number"),
        ({"opponent": "learner", "number": 7}, '"numbered"'),
        *(
            ({"opponent": "learner", "mode": "numbered", "number": number}, "number")
            for number in (0, 1_000_000, 2**70, True, "7", 7.5)
        ),
    ],
)
def test_a_bad_new_match_is_refused_with_its_cause(player, body, cause):
    reply = player.http.post("/matches", json=body)
    assert refusal(reply) == (422, "invalid_request")
    assert cause in reply.json()["detail"]
    assert player.get("/matches")["items"] == []


def test_somebody_elses_match_is_not_found(api, player):
    match, stranger = player.start(), Player(api.url)
    for path in ("", "/transcript", "/hands/1/review", "/hands/1/analysis"):
        assert refusal(stranger.http.get(f"/matches/{match['id']}{path}")) == (404, "not_found")
    for action, body in (("draw", {"source": "stock"}), ("restart", {}), ("undo", {}), ("hint", {})):
        assert refusal(stranger.send(match, action, body)) == (404, "not_found")
    assert refusal(player.http.get("/matches/a%00b")) == (404, "not_found")


def test_matches_are_listed_newest_first_in_pages(player):
    started = [player.start()["id"] for _ in range(5)]
    first = player.get("/matches", limit=3)
    player.start()
    second = player.get("/matches", limit=2, cursor=first["next_cursor"])
    assert [match["id"] for match in first["items"] + second["items"]] == started[::-1]
    assert second["next_cursor"] is None
    for query in ({"limit": 0}, {"limit": 101}, {"cursor": "x"}, {"cursor": "9" * 30}):
        assert refusal(player.http.get("/matches", params=query)) == (422, "invalid_request")


def test_a_live_match_names_no_unseen_card(api, player):
    match = player.start("careful", number=3)
    while match["hand_number"] < 3:
        if match["phase"] in LIVE:
            unseen = stored_game(api.database_url, player, match).match.view(Seat.FIRST).unseen_cards
            named = re.findall(r"'(\w\w)'", str(timeless(match, "knock_options")))
            assert set(match["cards"]) <= set(named)
            assert not {card.code for card in unseen} & set(named)
        match = player.step(match)


def test_restart_abandons_a_match_for_another_of_its_kind(player):
    dealt = player.start(number=7)
    played = player.step(dealt)
    fresh = ok(player.send(played, "restart"))
    assert timeless(fresh, "id", "path", "started_at") == timeless(dealt, "id", "path", "started_at")

    abandoned = player.reload(played)
    assert (abandoned["phase"], abandoned["seed"], abandoned["discard_options"]) == ("abandoned", "match-7", [])
    assert refusal(player.send(abandoned, "discard", {"card": played["cards"][0]})) == (409, "wrong_phase")


def test_a_repeated_restart_returns_the_same_new_match(player):
    dealt = player.start(mode="ranked")
    match = player.step(dealt)
    assert refusal(player.send(dealt, "restart")) == (409, "stale_version")
    fresh = ok(player.send(match, "restart"))
    assert (fresh["mode"], fresh["commitment"] != match["commitment"]) == ("ranked", True)
    assert ok(player.send(match, "restart"))["id"] == fresh["id"]
    assert ok(player.http.post(f"/matches/{match['id']}/restart"))["id"] == fresh["id"]
    assert refusal(player.send(dealt, "restart")) == (409, "stale_version")
    assert len(player.get("/matches")["items"]) == 2


def test_restarting_a_finished_match_leaves_its_result(player):
    ended = player.finish(player.start())
    assert ok(player.send(ended, "restart"))["phase"] == "draw"
    assert timeless(player.reload(ended), "version", "rematch_id") == timeless(ended, "version", "rematch_id")
