"""PUT of a transcript, and merging. The rules of each are tested in tests/game."""

import secrets

import pytest

from tests.support.client import Player, ok, refusal, sensible_move, timeless
from tests.support.numbers import number_won_in
from tests.support.stored import execute, ranked_with_deals_of


def put(player, match_id, transcript, version=None):
    query = {} if version is None else {"version": version}
    return player.http.put(f"/matches/{match_id}/transcript", params=query, json=transcript)


def merge(player, **other):
    return player.http.post("/players/me/merge", json=other)


def stats(player):
    return player.get("/players/me/stats")["learner"]


def test_a_lost_match_is_restored_under_its_id_and_counts_once(api, player):
    elsewhere, match_id = Player(api.url), secrets.token_hex(16)
    midway = elsewhere.step(elsewhere.finish_hand(elsewhere.start(number=number_won_in(3))))
    first = elsewhere.transcript(midway)
    replies = [put(player, match_id, first, midway["version"]) for _ in range(2)]
    assert [reply.status_code for reply in replies] == [201, 200]
    assert timeless(ok(replies[1])) == timeless(midway) | {"id": match_id, "path": f"/matches/{match_id}"}
    assert stats(player)["hands_played"] == 1

    last = elsewhere.transcript(won := elsewhere.finish(midway))
    assert refusal(put(player, match_id, last, midway["version"] - 1)) == (409, "stale_version")
    for _ in range(2):
        assert timeless(ok(put(player, match_id, last, midway["version"]))) == timeless(won) | {
            "id": match_id,
            "path": f"/matches/{match_id}",
        }
    assert (stats(player), player.get("/players/me/records")) == (
        stats(elsewhere),
        elsewhere.get("/players/me/records"),
    )
    assert (player.transcript({"id": match_id}), len(player.get("/matches")["items"])) == (last, 1)
    assert player.get("/players/me")["id"] not in str(player.get("/leaderboards/learner"))


def test_a_move_whose_reply_was_lost_is_a_repeat_after_the_restore(api, player):
    elsewhere, match_id = Player(api.url), secrets.token_hex(16)
    drawn = elsewhere.step(elsewhere.start(number=1))
    restored = ok(put(player, match_id, elsewhere.transcript(elsewhere.step(drawn))))
    assert timeless(ok(player.send(drawn | {"id": match_id}, *sensible_move(drawn)))) == timeless(restored)


def test_what_cannot_be_restored(api, player):
    own, ranked = player.step(player.start(number=1)), player.start(mode="ranked")
    transcript = player.transcript(own)
    tampered = transcript | {"hands": [[{"seat": "you", "action": "discard", "card": "AS"}]]}
    assert refusal(put(Player(api.url), own["id"], transcript, own["version"])) == (404, "not_found")
    assert refusal(put(player, ranked["id"], transcript, 1)) == (409, "ranked_match")
    assert refusal(put(player, own["id"], tampered, own["version"])) == (422, "invalid_transcript")
    assert timeless(player.reload(own)) == timeless(own)


def test_two_players_become_one_with_everything_of_both(api):
    phone, tablet = Player(api.url, kind="bot"), Player(api.url, name="Tablet", kind="bot")
    slow_and_short = phone.finish(ranked_with_deals_of(api.database_url, phone, number_won_in(2), 3_600_000))
    quick_and_long = tablet.finish(ranked_with_deals_of(api.database_url, tablet, number_won_in(3)))
    ids = {player.get("/players/me")["id"] for player in (phone, tablet)}

    merged = ok(merge(phone, token=tablet.token))
    assert [merged] * 3 == [ok(merge(phone, token=tablet.token)), phone.get("/players/me"), tablet.get("/players/me")]
    assert merged["name"] == "Tablet"
    assert [match["id"] for match in phone.get("/matches")["items"]] == [quick_and_long["id"], slow_and_short["id"]]
    assert tablet.get("/players/me/records")["learner"] == {
        "fastest_ms": quick_and_long["elapsed_ms"],
        "fewest_hands": 2,
    }
    figures = stats(tablet)
    assert (figures["matches_won"], figures["hands_played"], figures["best_streak"]) == (2, 5, 2)
    boards = phone.get("/leaderboards/learner", kind="bot")
    assert [[row["hands"] for row in rows if row["player_id"] in ids] for rows in boards.values()] == [[3], [2]]

    assert tablet.http.delete("/players/me").status_code == 204
    assert refusal(phone.http.get("/players/me")) == (401, "unauthorized")


def test_a_link_code_is_good_once_and_for_ten_minutes(api, player):
    def new_code():
        return ok(player.http.post("/players/me/link-codes"))["code"]

    code, second = new_code(), Player(api.url)
    for _ in range(2):
        assert ok(merge(second, code=f" {code[:5]}-{code[5:].lower()} ")) == player.get("/players/me")
    assert refusal(merge(Player(api.url), code=code)) == (404, "not_found")
    assert code not in str(execute(api.database_url, "SELECT * FROM link_codes"))

    late = new_code()
    execute(api.database_url, "UPDATE link_codes SET expires_at = expires_at - 600000")
    assert refusal(merge(Player(api.url), code=late)) == (404, "not_found")


def test_a_refused_merge_leaves_its_code_good(api, player):
    code = ok(player.http.post("/players/me/link-codes"))["code"]
    assert refusal(merge(Player(api.url, kind="bot"), code=code)) == (409, "cannot_merge")
    assert ok(merge(Player(api.url), code=code)) == player.get("/players/me")


@pytest.mark.parametrize(
    ("body", "status"),
    [({"token": "unknown"}, 404), ({}, 422), ({"token": "a", "code": "b"}, 422), ({"code": "\0"}, 404)],
)
def test_a_merge_with_nobody_is_never_a_401(player, body, status):
    assert merge(player, **body).status_code == status
