"""Friend matches over HTTP. Their rules are tested in tests/game, and their races in tests/store."""

import socket
from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from gin_rummy.engine.shuffle import commitment, shuffled_deck
from gin_rummy.game.friends import OPEN_INVITATIONS
from gin_rummy.play.waiting import WAITING_EACH
from tests.support.client import ok, refusal, timeless
from tests.support.friends import Friend, play_until, seated
from tests.support.server import wait_until
from tests.support.stored import execute

DAY = 86_400_000


def test_from_the_invitation_to_the_rematch(api, anyone):
    host, guest = Friend(api.url, name="<b>Hana</b>"), Friend(api.url)
    invited = host.invite()
    typed = f"{invited['invite'][:5]}-{invited['invite'][5:]}".lower()
    assert ok(anyone.get(f"/invites/{typed}")) == {
        "host_name": "<b>Hana</b>",
        "host_kind": "person",
        "open": True,
        "lapses_at": invited["lapses_at"],
    }
    assert ok(host.accept(typed)) == host.reload(invited) == invited

    joined = ok(guest.accept(typed))
    assert (joined["phase"], joined["turn"], joined["opponent_name"]) == ("draw", "opponent", "<b>Hana</b>")
    assert ok(guest.accept(typed))["version"] == joined["version"]
    assert refusal(Friend(api.url).accept(typed)) == (409, "invite_taken")
    assert refusal(guest.send(joined, "draw", {"source": "stock"})) == (409, "not_your_turn")
    path = f"/friend-matches/{joined['id']}"
    for part, code in (
        ("transcript", "ranked_match"),
        ("comparison", "wrong_phase"),
        ("hands/1/review", "hand_in_play"),
    ):
        assert refusal(guest.http.get(f"{path}/{part}")) == (409, code)

    over = play_until(host, guest, joined, ["match_over"])
    assert {over["winner"], guest.reload(over)["winner"]} == {"you", "opponent"}
    assert commitment(over["seed"]) == invited["commitment"]
    assert set(guest.get(f"{path}/hands/1/review")["deal"]["you"]) == {
        c.code for c in shuffled_deck(over["seed"], 1)[10:20]
    }
    told = guest.get(f"{path}/transcript")
    assert (told["first_seat"], told["hands"][0][0]["seat"], len(told["hands"])) == (
        "opponent",
        "opponent",
        len(over["hands"]),
    )
    assert "can't be imported" in guest.send_transcript(told).json()["detail"]
    assert host.get("/players/me/records")["learner"]["fewest_hands"] is None

    assert ok(host.send(over, "rematch"))["rematch_id"] is None
    again = guest.reload({"id": ok(guest.send(over, "rematch"))["rematch_id"]})
    assert (again["first_seat"], again["turn"], again["seed"], again["invite"]) == ("you", "you", None, None)
    assert again["commitment"] != over["commitment"]
    assert [match["id"] for match in host.get("/friend-matches")["items"]] == [again["id"], over["id"]]


def test_a_friend_match_is_nobody_elses_and_no_computer_route_reaches_it(api):
    host, _, match = seated(api.url)
    assert refusal(Friend(api.url).send(match, "resign")) == (404, "not_found")
    assert host.get("/matches")["items"] == []
    for method, part in (
        ("GET", ""),
        ("GET", "/transcript"),
        ("POST", "/hint"),
        ("POST", "/undo"),
        ("POST", "/restart"),
    ):
        assert refusal(host.http.request(method, f"/matches/{match['id']}{part}")) == (404, "not_found")
    assert refusal(host.http.get(f"/friend-matches/{host.start()['id']}")) == (404, "not_found")


def test_both_players_are_graded_and_compared(api):
    host, guest, match = seated(api.url)
    path = f"/friend-matches/{match['id']}"
    ok(guest.send(play_until(host, guest, match, ["hand_over", "match_over"]), "resign"))
    own, theirs = host.get(f"{path}/comparison"), guest.get(f"{path}/comparison")
    assert (own["you"], own["opponent"]) == (theirs["opponent"], theirs["you"])
    graded = guest.get(f"{path}/hands/1/analysis")
    assert graded["luck"] == {"you": own["opponent"]["luck"], "opponent": own["you"]["luck"]}
    assert graded["decisions"][0]["move_index"] == 2
    [row] = guest.get("/players/me/history", opponent="friend")["items"]
    assert (row["opponent_name"], row["result"], row["points_lost"]) == ("Hana", "lost", theirs["you"]["points_lost"])
    assert guest.get("/players/me/weaknesses")["hands"] == 1


def test_a_waiting_request_is_answered_by_the_next_move(api):
    host, guest, match = seated(api.url)
    with ThreadPoolExecutor(1) as thread:
        waiting = thread.submit(guest.reload, match, after=match["version"])
        assert not wait([waiting], timeout=0.6).done
        ok(host.send(match, "draw", {"source": "stock"}))
        [told] = waiting.result(timeout=15)["moves"]
    assert (told["seat"], told["source"], told["card"]) == ("opponent", "stock", None)
    assert guest.reload(match, after=match["version"])["version"] == match["version"] + 1


def test_a_player_hears_when_the_other_arrives(server):
    host, guest, match = seated(server.url)
    execute(server.database_url, "UPDATE seats SET seen_at = 0")
    assert not host.reload(match)["opponent_present"]
    with ThreadPoolExecutor(1) as thread:
        waiting = thread.submit(host.reload, match, after=match["version"], present=False)
        guest.reload(match)
        assert waiting.result(timeout=20)["opponent_present"]


def test_waiting_requests_are_limited_and_those_that_hang_up_make_room(server):
    _, guest, match = seated(server.url)
    request = guest.raw_get(f"/friend-matches/{match['id']}?after=9")

    def one_more_is_refused():
        with socket.create_connection(("127.0.0.1", server.port), timeout=1) as extra:
            extra.sendall(request)
            try:
                return b" 429 " in extra.recv(100)
            except TimeoutError:
                return False

    waiting = [socket.create_connection(("127.0.0.1", server.port)) for _ in range(WAITING_EACH)]
    for connection in waiting:
        connection.sendall(request)
    wait_until(one_more_is_refused, "the limit", timeout=15)
    for connection in waiting:
        connection.close()
    wait_until(lambda: not one_more_is_refused(), "room", timeout=8)


def test_open_invitations_are_limited_and_a_canceled_or_lapsed_one_admits_nobody(api, anyone):
    host = Friend(api.url)
    canceled, lapsed, *_ = [host.invite() for _ in range(OPEN_INVITATIONS)]
    assert refusal(host.http.post("/friend-matches")) == (409, "too_many_invites")
    assert ok(host.send(canceled, "cancel"))["phase"] == "canceled"
    execute(
        api.database_url,
        "UPDATE matches SET started_at = started_at - :age WHERE id = :id",
        age=7 * DAY,
        id=lapsed["id"],
    )
    for match, cause in ((canceled, "canceled"), (lapsed, "lapsed")):
        for reply in (anyone.get(f"/invites/{match['invite']}"), Friend(api.url).accept(match["invite"])):
            assert (refusal(reply), cause in reply.json()["detail"]) == ((404, "not_found"), True)
    assert host.invite()["phase"] == "inviting"
    assert host.get("/players/me/history")["items"] == []
    assert canceled["invite"] not in api.log


def test_a_win_is_claimed_after_three_days(api):
    _, guest, match = seated(api.url)
    assert refusal(guest.send(match, "claim")) == (409, "too_soon")
    execute(
        api.database_url,
        "UPDATE matches SET updated_at = updated_at - :age WHERE id = :id",
        age=3 * DAY,
        id=match["id"],
    )
    claimed = ok(guest.send(match, "claim"))
    assert (claimed["phase"], claimed["winner"], claimed["forfeit"]) == ("match_over", "you", "claimed")


def test_a_seat_belongs_to_a_player_on_any_linked_device_and_never_to_both(api):
    host, guest, match = seated(api.url)
    tablet = Friend(api.url)
    ok(tablet.http.post("/players/me/merge", json={"token": host.token}))
    assert tablet.step(match)["version"] == match["version"] + 1
    assert refusal(guest.http.post("/players/me/merge", json={"token": tablet.token})) == (409, "cannot_merge")
    ok(guest.send(match, "resign"))
    ok(guest.http.post("/players/me/merge", json={"token": tablet.token}))
    assert len(host.get("/players/me/history")["items"]) == 1


@pytest.mark.parametrize("leaver", [0, 1], ids=["host", "guest"])
def test_erasing_resigns_and_leaves_the_other_players_history_whole(api, anyone, leaver):
    *players, match = seated(api.url)
    gone, left = players[leaver], players[1 - leaver]
    ok(gone.send(play_until(*players, match, ["hand_over"]), "next-hand"))
    offer, before = gone.invite(), left.reload(match)
    gone.get(f"/friend-matches/{match['id']}/hands/1/analysis")

    assert gone.http.delete("/players/me").status_code == 204
    after = left.reload(match)
    assert (after["winner"], after["forfeit"], after["hands"]) == ("you", "resigned", before["hands"])
    assert (after["opponent_name"], after["opponent_gone"], after["asked_by"]) == (None, True, None)
    assert before["opponent_name"] not in left.get(f"/friend-matches/{match['id']}/hands/1/review")["explanation"]
    assert left.get(f"/friend-matches/{match['id']}/comparison")["hands"] == 1
    assert refusal(left.send(after, "rematch")) == (409, "wrong_phase")
    assert timeless(left.reload(match)) == timeless(after)
    assert refusal(anyone.get(f"/invites/{offer['invite']}")) == (404, "not_found")

    left.http.delete("/players/me")
    assert execute(api.database_url, "SELECT key FROM matches WHERE id = :id", id=match["id"]) == []
