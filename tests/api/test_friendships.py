"""Friends and offers over HTTP. Any order of them is tried in tests/play, and their races in tests/store."""

import secrets

import pytest

from gin_rummy.game.offers import OPEN_OFFERS
from tests.support.client import ok, refusal
from tests.support.friends import Friend, acquainted, play_until, seated


def tallies(player):
    return [(friend["name"], friend["won"], friend["lost"]) for friend in player.friends()]


def newest(player):
    return player.get("/friend-matches")["items"][0]


def test_an_offer_is_for_one_friend_alone_and_its_match_moves_the_tally(api):
    host, guest, first = acquainted(api.url)
    stranger, [gus], [hana] = Friend(api.url), host.friends(), guest.friends()
    assert (tallies(host), tallies(guest)) == ([("Gus", 1, 0)], [("Hana", 0, 1)])
    assert gus["id"] not in (guest.get("/players/me")["id"], hana["id"])

    offer = ok(guest.offer())
    assert (offer["phase"], offer["invite"], offer["friend"]) == ("inviting", None, hana["id"])
    assert ok(guest.offer())["id"] == offer["id"]
    for reply in (
        stranger.send(offer, "accept"),
        stranger.send(offer, "cancel"),
        stranger.offer(gus),
        guest.offer(gus),
    ):
        assert refusal(reply) == (404, "not_found")
    assert refusal(stranger.http.get("/players/me/history", params={"friend": gus["id"]})) == (404, "not_found")

    begun = ok(host.send(offer, "accept"))
    assert (begun["turn"], len(begun["cards"])) == ("opponent", 10)
    ok(host.send(begun, "resign"))
    assert (tallies(host), tallies(guest)) == ([("Gus", 1, 1)], [("Hana", 1, 1)])
    together = host.get("/players/me/history", friend=gus["id"])["items"]
    assert [(each["id"], each["result"]) for each in together] == [(offer["id"], "lost"), (first["id"], "won")]


def test_an_offer_that_crossed_another_is_safe_to_send_again(api):
    host, guest, _ = acquainted(api.url)
    offer, own_id = ok(host.offer()), secrets.token_hex(16)
    replies = [ok(guest.offer(id=own_id)) for _ in range(2)]
    assert [(match["id"], match["phase"]) for match in replies] == [(offer["id"], "draw")] * 2
    assert refusal(host.offer(id=Friend(api.url).invite()["id"])) == (404, "not_found")


def test_a_rematch_is_an_offer_that_the_finished_match_follows(api):
    host, guest, over = acquainted(api.url)
    asked = ok(host.send(over, "rematch"))
    assert (asked["asked_by"], asked["rematch_id"], newest(guest)["rematch_of"]) == ("you", None, over["id"])
    ok(guest.send(newest(guest), "cancel"))
    declined = host.reload(over, after=asked["version"])
    assert (declined["asked_by"], declined["rematch_id"], newest(host)["needs_you"]) == (None, None, "declined")

    asked = ok(host.send(declined, "rematch"))
    begun = ok(guest.send(newest(guest), "accept"))
    agreed = host.reload(over, after=asked["version"])
    assert (agreed["asked_by"], agreed["rematch_id"], begun["first_seat"]) == (None, begun["id"], "you")

    over = ok(host.send(begun, "resign"))
    offer = ok(guest.offer())
    assert ok(host.send(over, "rematch"))["rematch_id"] == offer["id"]


def test_a_removed_friend_can_offer_nothing_until_they_play_by_a_link_again(api):
    host, guest, over = acquainted(api.url)
    [gus], offer = host.friends(), ok(guest.offer())
    assert [host.http.delete(f"/players/me/friends/{gus['id']}").status_code for _ in range(2)] == [204, 204]
    assert (host.friends(), guest.reload(offer)["phase"], host.reload(over)["allows"]) == ([], "canceled", [])
    for reply in (guest.offer(), guest.send(over, "rematch"), host.send(over, "rematch")):
        assert refusal(reply) == (409, "not_friends")
    assert refusal(host.offer(gus)) == (404, "not_found")

    ok(guest.accept(host.invite()["invite"]))
    assert (tallies(host), ok(guest.offer())["phase"]) == ([("Gus", 1, 0)], "inviting")


def test_a_players_own_name_for_a_friend_stands_wherever_they_are_shown(api):
    host, guest, over = acquainted(api.url)
    path = f"/players/me/friends/{host.friends()[0]['id']}"
    ok(host.http.patch(path, json={"name": "Gus from work"}))
    ok(guest.http.patch("/players/me", json={"name": "Gustav"}))
    assert (host.get(path)["own_name"], tallies(host)) == ("Gustav", [("Gus from work", 1, 0)])
    assert (host.reload(over)["opponent_name"], guest.reload(over)["opponent_name"]) == ("Gus from work", "Hana")
    assert refusal(host.http.patch(path, json={"name": "x" * 41})) == (422, "invalid_request")
    assert ok(host.http.patch(path, json={"name": " "}))["name"] == "Gustav"


def test_two_friends_who_prove_to_be_one_person_keep_both_ids_and_add_up(api):
    host, guest, _ = acquainted(api.url)
    tablet = Friend(api.url, name="Gus")
    ok(host.send(ok(tablet.accept(host.invite()["invite"])), "resign"))
    first_page = host.get("/players/me/friends", limit=1)
    known = first_page["items"] + host.get("/players/me/friends", cursor=first_page["next_cursor"])["items"]
    assert [(friend["won"], friend["lost"]) for friend in known] == [(0, 1), (1, 0)]
    ok(tablet.http.post("/players/me/merge", json={"token": guest.token}))
    assert (tallies(host), tallies(guest)) == ([("Gus", 1, 1)], [("Hana", 1, 1)])
    assert len({ok(host.offer(friend))["id"] for friend in known}) == 1
    assert [len(host.get("/players/me/history", friend=friend["id"])["items"]) for friend in known] == [2, 2]


def test_the_comparison_with_a_friend_is_the_sum_of_their_matches(api):
    host, guest, first = seated(api.url)
    played = [first, ok(host.send(ok(guest.offer()), "accept"))]
    for match in played:
        ok(guest.send(play_until(host, guest, match, ["hand_over"]), "resign"))
    host.get(f"/friend-matches/{first['id']}/hands/1/analysis")
    whole = host.get(f"/players/me/friends/{host.friends()[0]['id']}/comparison")
    parts = [host.get(f"/friend-matches/{match['id']}/comparison") for match in played]
    assert (whole["hands"], whole["pending"]) == (2, 0)
    for side in ("you", "opponent"):
        for name in ("points_lost", "luck", "errors"):
            assert whole[side][name] == pytest.approx(sum(part[side][name] for part in parts), abs=0.02)


def test_offers_are_limited_apart_from_invitations_and_erasing_a_player_cancels_theirs(server):
    host, guests = Friend(server.url), [Friend(server.url) for _ in range(OPEN_OFFERS + 1)]
    for guest in guests:
        ok(guest.accept(host.invite()["invite"]))
    last, *others = host.friends()
    made = [ok(host.offer(friend)) for friend in others]
    assert (refusal(host.offer(last)), host.invite()["phase"]) == ((409, "too_many_invites"), "inviting")
    ok(host.send(made[0], "cancel"))
    offer = ok(host.offer(last))

    guest = next(guest for guest in guests if newest(guest)["id"] == offer["id"])
    host.http.delete("/players/me")
    assert (guest.friends(), guest.reload(offer)["phase"]) == ([], "canceled")
