import pytest

from tests.support.client import LIVE, Player, blunder_through_a_hand, ok, refusal, sensible_move


@pytest.fixture(scope="module")
def played(server):
    player = Player(server.url)
    match = blunder_through_a_hand(player)
    return player, match, player.get(f"/matches/{match['id']}/hands/1/review")


def bare(move):
    return {name: move[name] for name in ("action", "source", "card", "melds")}


def play_on(player, review, moves, **rest):
    body = {"deal": review["deal"], "moves": moves, "opponent": "learner"} | rest
    return player.http.post("/tools/play-on", json=body)


def test_the_same_moves_on_the_same_deal_end_the_same_way(played):
    player, _, review = played
    now = ok(play_on(player, review, []))
    while now["review"] is None:
        own = review["moves"][len(now["moves"])]
        now = ok(play_on(player, review, [*now["moves"], bare(own)]))
    assert list(map(bare, now["review"]["moves"])) == list(map(bare, review["moves"]))
    assert now["review"] | {"moves": []} == review | {"moves": []}
    assert now["position"] is None


def test_other_moves_meet_the_same_stock_and_count_for_nothing(played):
    player, match, review = played
    before = [player.get(path) for path in ("/players/me/history", f"/matches/{match['id']}/transcript")]
    now = ok(play_on(player, review, [], opponent=None, score={"you": 40, "opponent": 95}))
    assert now["position"].startswith("1-sound-40-95-")
    while now["table"]["phase"] in LIVE:
        action, body = sensible_move(now["table"])
        move = {"action": action, "source": body.get("source"), "card": body.get("card", body.get("discard"))}
        now = ok(play_on(player, review, [*now["moves"], move | {"melds": body.get("melds", [])}], opponent=None))
    drawn = [move["card"] for move in now["review"]["moves"] if move["source"] == "stock"]
    assert drawn == review["deal"]["stock"][: len(drawn)]
    assert list(map(bare, now["review"]["moves"])) != list(map(bare, review["moves"]))
    assert before == [player.get(path) for path in ("/players/me/history", f"/matches/{match['id']}/transcript")]


def test_an_opponent_who_leads_has_moved_already(played):
    player, _, review = played
    now = ok(play_on(player, review, [], leader="opponent", hand_number=2))
    assert [move["seat"] for move in now["moves"]] == ["opponent", "opponent"]


def test_what_could_not_happen_is_refused_with_its_cause(played):
    player, _, review = played
    deal, draw = review["deal"], {"action": "draw", "source": "stock"}
    for changes, code, cause in [
        ({"deal": deal | {"upcard": deal["you"][0]}}, "invalid_request", "more than once"),
        ({"deal": deal | {"stock": deal["stock"][1:]}}, "invalid_request", "stock"),
        ({"score": {"you": 100}}, "invalid_request", "match is over"),
        ({"moves": [draw] * 401}, "invalid_request", "400"),
        ({"moves": [draw, draw]}, "wrong_phase", "drawn already"),
        ({"moves": [draw, {"action": "discard", "card": deal["opponent"][0]}]}, "card_not_held", deal["opponent"][0]),
        ({"moves": [*map(bare, review["moves"]), draw]}, "wrong_phase", "over"),
    ]:
        reply = play_on(player, review, **({"moves": []} | changes))
        assert (refusal(reply)[1], cause in reply.json()["detail"]) == (code, True), reply.text
