import pytest

from tests.support.client import Player, ok, refusal
from tests.support.numbers import number_won_in
from tests.support.stored import execute, ranked_with_deals_of


def test_a_player_needs_no_form(anyone):
    created = anyone.post("/players")
    assert created.status_code == 201
    player = created.json()
    token = player.pop("token")
    assert (player["name"], player["kind"]) == (None, "person")
    assert ok(anyone.get("/players/me", headers={"Authorization": f"Bearer {token}"})) == player


def test_the_token_is_not_stored(api, player):
    assert player.token not in str(execute(api.database_url, "SELECT * FROM players"))


@pytest.mark.parametrize("header", [None, "Bearer unknown", "Basic YTpi", "Bearer"])
@pytest.mark.parametrize("path", ["/players/me", "/matches", f"/matches/{'0' * 32}", "/players/me/stats"])
def test_a_missing_or_unknown_token_is_refused(anyone, header, path):
    reply = anyone.get(path, headers={"Authorization": header} if header else {})
    assert refusal(reply) == (401, "unauthorized")
    assert reply.headers["www-authenticate"] == "Bearer"


@pytest.mark.parametrize(
    "name",
    [
        "Zoë",
        "山田",
        "שלום",
        "می\u200cشود",
        "क्\u200dष",
        "👩\u200d🚀",
        "<img src=x onerror=alert(1)>",
        "'; --",
        "🂡" * 40,
    ],
)
def test_a_name_in_any_script_stays_as_written(player, name):
    assert ok(player.http.patch("/players/me", json={"name": name}))["name"] == name
    assert player.get("/players/me")["name"] == name


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("a\x00b", "U+0000"),
        ("a\nb", "U+000A"),
        ("\x1b[31m", "U+001B"),
        ("a\u2028b", "U+2028"),
        ("\u202egnp.exe", "U+202E"),
        ("a\u2066b", "U+2066"),
        ("x" * 41, "40 characters"),
        (7, "string"),
    ],
)
def test_a_bad_name_is_refused_with_its_cause(api, anyone, name, cause):
    player = Player(api.url, name="Kept")
    for reply in (anyone.post("/players", json={"name": name}), player.http.patch("/players/me", json={"name": name})):
        assert refusal(reply) == (422, "invalid_request")
        assert cause in reply.json()["detail"]
    assert player.get("/players/me")["name"] == "Kept"


@pytest.mark.parametrize("blank", [None, "", "   ", "\u200b", "\u3164\u2800"])
def test_a_blank_name_is_no_name(api, blank):
    assert ok(Player(api.url, name="Named").http.patch("/players/me", json={"name": blank}))["name"] is None


def test_erasing_a_player_takes_their_matches_and_records(api):
    player = Player(api.url, name="Erased")
    player_id = player.get("/players/me")["id"]
    won = player.finish(ranked_with_deals_of(api.database_url, player, number_won_in(2)))
    assert won["records"]["fastest"]["improved"]
    [(key,)] = execute(api.database_url, "SELECT key FROM matches WHERE id = :id", id=won["id"])

    assert player.http.delete("/players/me").status_code == 204
    assert refusal(player.http.get("/players/me")) == (401, "unauthorized")
    for table in ("seats", "tokens", "tallies", "hands", "drills", "personal_bests", "board_rows"):
        assert execute(api.database_url, f"SELECT * FROM {table} WHERE player_id = :id", id=player_id) == []
    assert execute(api.database_url, "SELECT * FROM matches WHERE key = :key", key=key) == []
    assert execute(api.database_url, "SELECT * FROM steps WHERE match_key = :key", key=key) == []
