"""The feed, and the requests that are safe to repeat."""

import hashlib
import secrets
from concurrent.futures import ThreadPoolExecutor

from gin_rummy.play.feed import PAGE_MATCHES
from tests.support.client import Player, connect, ok, refusal
from tests.support.friends import Friend, play_until, seated
from tests.support.stored import execute


def feed(player, after=None, wait=0):
    return player.get("/players/me/feed", wait=wait, **({"cursor": after["cursor"]} if after else {}))


def ids(page):
    return [match["id"] for match in page["items"]]


def needs(player, match):
    return player.reload(match)["needs_you"]


def test_it_lists_every_match_and_then_only_those_that_change(api):
    player = Friend(api.url)
    made = [player.invite()["id"], *(player.start()["id"] for _ in range(PAGE_MATCHES))]
    first = feed(player)
    changed = Player.step(Player(api.url, player.token), first["items"][0])
    second = feed(player, first)
    assert ids(first) + ids(second) == made[::-1]
    assert [(page["reset"], page["more"]) for page in (first, second)] == [(True, True), (False, False)]

    third = feed(player, second)
    assert [(match["id"], match["version"]) for match in third["items"]] == [(changed["id"], 2)]
    assert feed(player, third) | {"now": 0} == third | {"items": [], "now": 0}


def test_a_wait_ends_with_another_clients_move_and_not_with_ones_own(api, player):
    match, other = player.start(), Player(api.url, player.token)
    player.http.headers["Gin-Rummy-Client"] = "this tab"
    listed = feed(player)
    with ThreadPoolExecutor() as threads:
        waiting = threads.submit(feed, player, listed, 25)
        other.step(match)
        assert [item["version"] for item in waiting.result()["items"]] == [2]
    player.step(player.reload(match))
    own = execute(
        api.database_url, "SELECT client FROM changes WHERE player_id = :id ORDER BY key", id=listed["player"]["id"]
    )
    assert own[-2:] == [(None,), ("this tab",)]


def test_a_cursor_from_after_a_backup_is_a_reset_even_when_its_key_has_been_given_out_again(api, player):
    player.start()
    listed = feed(player)
    execute(api.database_url, "UPDATE changes SET at = at + 1 WHERE player_id = :id", id=listed["player"]["id"])
    assert feed(player, listed)["reset"]
    assert feed(Player(api.url), listed)["reset"]


def test_a_merge_resets_both_feeds_and_a_new_name_is_told_to_the_player_and_their_friend(api):
    host, guest, match = seated(api.url)
    tablet = Player(api.url)
    before = [feed(player) for player in (host, tablet)]
    ok(tablet.http.post("/players/me/merge", json={"token": host.token}))
    after = [feed(player, page) for player, page in zip((host, tablet), before, strict=True)]
    assert [(page["reset"], ids(page), len(page["fingerprints"])) for page in after] == [(True, [match["id"]], 2)] * 2

    guests = feed(guest)
    ok(tablet.http.patch("/players/me", json={"name": "Hanna"}))
    assert feed(host, after[0])["player"]["name"] == feed(guest, guests)["items"][0]["opponent_name"] == "Hanna"


def test_the_server_says_what_each_friend_is_needed_for(api):
    host, guest, match = seated(api.url)
    assert (needs(host, match), needs(guest, match)) == ("turn", None)
    match = play_until(host, guest, match, ["hand_over"])
    ok(host.send(match, "next-hand"))
    assert (needs(host, match), needs(guest, match)) == (None, "ready")

    assert host.reload(match)["changes_at"] == host.reload(match)["claimable_at"]
    execute(api.database_url, "UPDATE matches SET updated_at = updated_at - 259200000 WHERE id = :id", id=match["id"])
    assert (needs(host, match), host.reload(match)["changes_at"]) == ("claim", None)
    match = ok(host.send(host.reload(match), "claim"))
    assert (needs(host, match), needs(guest, match)) == (None, "result")
    assert ok(guest.send(match, "seen"))["version"] == match["version"]

    ok(guest.send(match, "rematch"))
    rematch = host.get("/friend-matches")["items"][0]
    assert (needs(host, rematch), needs(guest, rematch), needs(host, match)) == ("offer", None, None)
    ok(host.send(match, "rematch"))
    assert (needs(host, rematch), needs(guest, rematch)) == (None, "turn")


def test_whoever_asked_first_is_told_of_a_rematch_that_the_other_leads(api):
    host, guest, match = seated(api.url)
    match = ok(host.send(match, "resign"))
    ok(host.send(match, "rematch"))
    rematch = {"id": ok(guest.send(match, "rematch"))["rematch_id"]}
    assert (needs(host, rematch), needs(guest, rematch)) == ("start", "turn")


def test_a_start_a_restart_and_an_invitation_with_an_id_make_one_match_each(api, player):
    first, second, third = ({"id": secrets.token_hex(16), "seed": "chosen"} for _ in range(3))
    for _ in range(2):
        ok(player.http.post("/matches", json={"opponent": "learner", "mode": "practice", **first}))
        ok(player.http.post(f"/matches/{first['id']}/restart", json={"version": 1, **second}))
        ok(player.http.post("/friend-matches", json=third))
    assert ids(feed(player)) == [third["id"], second["id"], first["id"]]
    assert player.transcript(second)["seed"] == "chosen"
    assert refusal(Player(api.url).http.post("/matches", json={"opponent": "learner", **first})) == (404, "not_found")


def test_nobody_chooses_the_seed_of_a_ranked_or_a_friend_match(player):
    chosen = ok(player.http.post("/matches", json={"opponent": "learner", "mode": "practice", "seed": "a"}))
    ranked = ok(player.http.post("/matches", json={"opponent": "learner", "seed": "a"}))
    restarted = ok(player.send(ranked, "restart", {"seed": "a"}))
    invited = ok(player.http.post("/friend-matches", json={"seed": "a"}))
    assert chosen["commitment"] not in {match["commitment"] for match in (ranked, restarted, invited)}


def claim(url, token, **body):
    with connect(url, headers={"Gin-Rummy-Token": token}) as http:
        return http.put("/players/me", json=body)


def fingerprint(token):
    return hashlib.sha256(token.encode()).hexdigest()


def test_linked_devices_are_one_player_again_on_a_server_that_has_lost_them(api):
    phone, tablet = secrets.token_hex(32), secrets.token_hex(32)
    made = ok(claim(api.url, phone, name="Ann", fingerprints=[fingerprint(tablet)]))
    assert Player(api.url, tablet).get("/players/me") == made == ok(claim(api.url, phone))


def test_a_fingerprint_alone_joins_nobody_but_two_that_name_each_other_do(api):
    phone, tablet = Player(api.url), Player(api.url)
    assert ok(claim(api.url, phone.token, fingerprints=[fingerprint(tablet.token)])) != tablet.get("/players/me")
    assert ok(claim(api.url, tablet.token, fingerprints=[fingerprint(phone.token)])) == phone.get("/players/me")


def test_a_bot_that_the_server_has_lost_comes_back_as_a_bot_and_no_player_changes_kind(api, player):
    assert ok(claim(api.url, secrets.token_hex(32), kind="bot"))["kind"] == "bot"
    assert ok(claim(api.url, player.token, kind="bot"))["kind"] == "person"


def test_no_token_of_an_erased_player_can_be_claimed_and_nor_can_a_short_one(api, player):
    assert player.http.delete("/players/me").status_code == 204
    assert refusal(claim(api.url, player.token)) == (401, "signed_out")
    ok(claim(api.url, secrets.token_hex(32), tokens=[player.token], fingerprints=[fingerprint(player.token)]))
    assert refusal(player.http.get("/players/me")) == (401, "unauthorized")
    assert refusal(claim(api.url, "password")) == (422, "invalid_request")
