"""Recovery codes, signing out, and the cookie that keeps a browser's token."""

import pytest

from tests.support.client import Player, connect, ok, refusal
from tests.support.friends import Friend

PAGE = {"Gin-Rummy-Client": "tab", "Sec-Fetch-Site": "same-origin"}


def recovery_code(player):
    return ok(player.http.post("/players/me/recovery-code"))["code"]


def merge(player, **other):
    return player.http.post("/players/me/merge", json=other)


def visit(browser, token=None):
    return ok(browser.post("/browser/key", json={"token": token, "device": "Safari on iPhone"}, headers=PAGE))["token"]


def test_a_recovery_code_works_any_number_of_times_until_a_new_one_is_made(api, player):
    match, old = player.start(), recovery_code(player)
    for typed in (old, f" {old[:10].lower()}-{old[10:]}\n"):
        ok(merge(device := Player(api.url), code=typed))
        assert device.reload(match)["id"] == match["id"]
    new = recovery_code(player)
    assert refusal(merge(Player(api.url), code=old)) == (409, "cannot_merge")
    assert ok(merge(Player(api.url), code=new))["id"] == player.get("/players/me")["id"]


@pytest.mark.parametrize("typed", ["", "1234567890"])
def test_a_blank_or_mistyped_code_never_opens_a_player_who_took_it_for_a_token(api, player, typed):
    ok(Player(api.url).http.put("/players/me", json={"tokens": [typed]}))
    assert refusal(merge(player, code=typed)) == (404, "not_found")


def test_a_preview_names_the_other_player_and_uses_no_code_up(api):
    ann, bob = Friend(api.url, name="Ann"), Friend(api.url)
    ok(bob.send(ok(bob.accept(ann.invite()["invite"])), "resign"))
    code = {"code": ok(ann.http.post("/players/me/link-codes"))["code"]}
    seen = {"name": "Ann", "matches": 1, "is_you": False, "has_played_you": True}
    assert ok(bob.http.post("/players/me/merge-preview", json=code)) == seen
    ok(merge(tablet := Player(api.url), **code))
    own = seen | {"is_you": True, "has_played_you": False}
    assert ok(tablet.http.post("/players/me/merge-preview", json={"token": ann.token})) == own
    assert refusal(bob.http.post("/players/me/merge-preview", json=code)) == (404, "not_found")


def test_signing_out_takes_back_every_other_token_and_code(api, player, anyone):
    ok(merge(tablet := Player(api.url), token=player.token))
    visit(anyone, tablet.token)
    codes = [recovery_code(tablet), ok(tablet.http.post("/players/me/link-codes"))["code"]]
    devices = player.get("/players/me/devices")
    assert [(item["name"], item["is_this"]) for item in devices["items"]] == [("Safari on iPhone", False), (None, True)]
    assert devices["has_recovery_code"]

    assert player.http.delete("/players/me/devices").status_code == 204
    assert refusal(tablet.http.get("/players/me")) == (401, "unauthorized")
    assert refusal(tablet.http.put("/players/me")) == (401, "signed_out")
    assert [merge(Player(api.url), code=code).status_code for code in codes] == [409, 404]
    assert (visit(anyone), dict(anyone.cookies)) == (None, {})
    devices = player.get("/players/me/devices")
    assert (len(devices["items"]), devices["has_recovery_code"]) == (1, False)


def test_the_cookie_gives_the_token_back_unless_the_stored_one_opens_a_player(api, player, anyone):
    assert visit(anyone) is None
    assert [visit(anyone, token) for token in (player.token, None, "made-after-clearing")] == [player.token] * 3
    other = Player(api.url)
    assert [visit(anyone, other.token), visit(anyone)] == [other.token] * 2


def test_the_cookie_is_hidden_from_scripts_and_other_sites_and_signs_no_request(api, player, anyone):
    cookie = anyone.post("/browser/key", json={"token": player.token}, headers=PAGE).headers["set-cookie"]
    assert cookie.split("; ")[1:] == ["HttpOnly", "Max-Age=34560000", "SameSite=strict"]
    with connect(api.url, headers={"Cookie": cookie.split(";")[0]}) as http:
        assert refusal(http.get("/players/me")) == (401, "unauthorized")
        asking = {"Origin": "http://localhost:1", "Access-Control-Request-Method": "POST"}
        assert "access-control-allow-credentials" not in http.options("/browser/key", headers=asking).headers


@pytest.mark.parametrize("headers", [{}, PAGE | {"Sec-Fetch-Site": "same-site"}])
def test_only_the_games_own_page_is_answered(player, anyone, headers):
    visit(anyone, player.token)
    assert refusal(anyone.post("/browser/key", json={}, headers=headers)) == (422, "invalid_request")
    assert visit(anyone) == player.token


def test_a_bot_is_labelled_wherever_its_name_shows(api):
    bot, guest = Friend(api.url, name="Master", kind="bot"), Friend(api.url)
    code = bot.invite()["invite"]
    assert guest.get(f"/invites/{code}")["host_kind"] == "bot"
    assert ok(guest.accept(code))["opponent_kind"] == "bot"
    assert guest.get("/players/me/history")["items"][0]["opponent_kind"] == "bot"
