"""History, weaknesses and drills, from the hands that were played to what is stored of them."""

from datetime import UTC, datetime, timedelta
from hashlib import sha256

from tests.support.client import Player, blunder_through_a_hand, ok, refusal
from tests.support.numbers import number_won_in
from tests.support.stored import execute


def catch_up(player, **body):
    return ok(player.http.post("/players/me/analyses", json=body))


def answer(player, drill, move, **more):
    return player.http.post(f"/players/me/drills/{drill['id']}/answer", json={"move": move, **more})


def test_a_blunder_reaches_history_weaknesses_and_drills_with_no_review_opened(player):
    match = blunder_through_a_hand(player)
    assert (player.get("/players/me/history")["pending"], player.get("/players/me/drills")["items"]) == (1, [])
    assert [catch_up(player), catch_up(player)] == [{"analysed": 1, "pending": 0}, {"analysed": 0, "pending": 0}]

    graded = player.get(f"/matches/{match['id']}/hands/1/analysis")
    errors = [made for made in graded["decisions"] if made["grade"] not in ("best", "good")]
    worst = max(errors, key=lambda made: made["loss"])
    sheet = player.get(f"/players/me/history/{match['id']}")
    assert [error["move_index"] for error in sheet["hands"][0]["errors"]] == [made["move_index"] for made in errors]
    assert (sheet["worst_moves"][0]["reason"], len(sheet["worst_moves"])) == (worst["reason"], min(3, len(errors)))
    weaknesses, figures = player.get("/players/me/weaknesses"), player.get("/players/me/stats")["learner"]
    assert weaknesses["points_lost"] == figures["points_lost"] == sheet["points_lost"] > 0
    assert {kind["kind"]: kind["points_lost"] for kind in weaknesses["kinds"] if kind["errors"]} == figures[
        "points_lost_by_kind"
    ]
    drills = player.get("/players/me/drills")
    assert drills["due"] == len(drills["items"]) > 0
    kind = drills["items"][0]["kind"]
    assert {drill["kind"] for drill in player.get("/players/me/drills", kind=kind)["items"]} == {kind}
    assert "options" not in drills["items"][0]


def test_a_missed_drill_comes_back_sooner_and_erasing_takes_them_all(api, player, anyone):
    for number in (1, 2):
        blunder_through_a_hand(player, number)
    catch_up(player)
    missed, solved, *_ = player.get("/players/me/drills")["items"]

    def options(drill):
        move = {"action": "discard", "card": drill["table"]["discard_options"][0]["card"]}
        return ok(anyone.post("/tools/attempt", json={"position": drill["position"], "move": move}))["options"]

    assert refusal(answer(player, missed, {"action": "draw", "source": "stock"})) == (409, "wrong_phase")
    assert refusal(answer(Player(api.url), missed, options(missed)[0]["move"])) == (404, "not_found")
    replies = (
        ok(answer(player, missed, options(missed)[-1]["move"])),
        ok(answer(player, solved, options(solved)[0]["move"])),
    )
    soon = datetime.now(UTC) + timedelta(minutes=2)
    assert [(reply["solved"], datetime.fromisoformat(reply["due_at"]) > soon) for reply in replies] == [
        (False, False),
        (True, True),
    ]
    last_two = player.get("/players/me/drills", limit=100)["items"][-2:]
    assert [(drill["id"], drill["due"]) for drill in last_two] == [(missed["id"], False), (solved["id"], False)]

    player_id = player.get("/players/me")["id"]
    player.http.delete("/players/me")
    for table in ("drills", "hands"):
        assert execute(api.database_url, f"SELECT match_key FROM {table} WHERE player_id = :id", id=player_id) == []


def test_a_solved_drill_is_due_at_four_by_the_players_clock(player, anyone):
    blunder_through_a_hand(player)
    catch_up(player)
    drill = player.get("/players/me/drills")["items"][0]
    best = ok(anyone.post("/tools/analysis", json={"position": drill["position"]}))["options"][0]["move"]
    due_at = datetime.fromisoformat(ok(answer(player, drill, best, utc_offset_minutes=330))["due_at"])
    assert f"{due_at + timedelta(minutes=330):%H:%M}" == "04:00"


def test_finished_lessons_add_up_join_on_linking_and_go_with_the_player(api, player):
    def finish(who, **done):
        return who.http.post("/players/me/lessons", json=done)

    other = Player(api.url)
    assert player.get("/players/me/lessons") == {"chapters": [], "positions": []}
    ok(finish(player, chapters=["score"], positions=list(range(1, 31))))
    assert ok(finish(player, chapters=["outs", "score"]))["chapters"] == ["outs", "score"]
    ok(finish(other, chapters=["upcard"], positions=[40]))
    for bad in ({"chapters": ["bidding"]}, {"positions": [0]}, {"positions": list(range(1, 32))}):
        assert refusal(finish(other, **bad)) == (422, "invalid_request")

    code = ok(other.http.post("/players/me/link-codes"))["code"]
    player_id = ok(player.http.post("/players/me/merge", json={"code": code}))["id"]
    both = {"chapters": ["outs", "upcard", "score"], "positions": [*range(2, 31), 40]}
    assert [each.get("/players/me/lessons") for each in (player, other)] == [both, both]
    player.http.delete("/players/me")
    assert execute(api.database_url, "SELECT * FROM lessons WHERE player_id = :id", id=player_id) == []


def test_an_analysis_is_kept_until_the_model_changes_and_the_newest_hands_go_first(api, player):
    old, new = player.finish(player.start(number=number_won_in(3))), blunder_through_a_hand(player)
    own = {"id": player.get("/players/me")["id"]}

    def analysed():
        return [match["hands_analysed"] for match in player.get("/players/me/history")["items"]]

    assert (catch_up(player), analysed()) == ({"analysed": 3, "pending": 1}, [1, 2])
    execute(api.database_url, "UPDATE hands SET points_lost = 77 WHERE player_id = :id AND luck IS NOT NULL", **own)
    player.get(f"/matches/{new['id']}/hands/1/analysis")
    assert player.get("/players/me/weaknesses")["points_lost"] == 77

    drills = player.get("/players/me/drills")
    execute(api.database_url, "UPDATE hands SET model_version = 'earlier' WHERE player_id = :id", **own)
    stale = player.get("/players/me/weaknesses")
    assert (stale["points_lost"], stale["outdated"], stale["pending"], analysed()) == (77, 3, 4, [0, 0])
    assert (catch_up(player, match_id=new["id"]), analysed()) == ({"analysed": 1, "pending": 0}, [1, 0])
    assert (player.get("/players/me/drills"), len(old["hands"])) == (drills, 3)


def test_a_new_model_keeps_the_schedule_of_every_drill_that_is_still_an_error(api, player):
    matches = [blunder_through_a_hand(player, number) for number in (1, 2, 3)]
    catch_up(player)
    own = {"id": player.get("/players/me")["id"]}
    started = {drill["id"] for drill in player.get("/players/me/drills", limit=100)["items"]}
    # An earlier model made a drill of every move, and each has been solved twice.
    execute(api.database_url, "DELETE FROM drills WHERE player_id = :id", **own)
    errors = set()
    for match in matches:
        for made in player.get(f"/matches/{match['id']}/hands/1/analysis")["decisions"]:
            drill = sha256(f"{match['id']}:0:1:{made['move_index']}".encode()).hexdigest()[:24]
            errors |= {drill} if made["kind"] else set()
            execute(
                api.database_url,
                "INSERT INTO drills (id, player_id, match_key, hand_number, kind, position, due_at, solves) "
                "SELECT :drill, :id, key, 1, 'judgement', :line, 77, 2 FROM matches WHERE id = :match",
                **own | {"drill": drill, "line": made["line"], "match": match["id"]},
            )
    before = execute(api.database_url, "SELECT id FROM drills WHERE player_id = :id", **own)
    assert started < errors < {drill for (drill,) in before}

    execute(api.database_url, "UPDATE hands SET model_version = 'earlier' WHERE player_id = :id", **own)
    assert catch_up(player) == {"analysed": 3, "pending": 0}
    after = execute(api.database_url, "SELECT id, due_at, solves FROM drills WHERE player_id = :id", **own)
    assert set(map(tuple, after)) == {(drill, 77, 2) for drill in errors}


def test_an_imported_copy_has_its_errors_marked_but_counts_nowhere(player, api):
    other = Player(api.url)
    copy = ok(player.send_transcript(other.transcript(blunder_through_a_hand(other))))
    assert (catch_up(player)["analysed"], catch_up(player, match_id=copy["id"])["analysed"]) == (0, 1)
    assert player.get(f"/players/me/history/{copy['id']}")["worst_moves"]
    assert (player.get("/players/me/weaknesses")["hands"], player.get("/players/me/drills")["items"]) == (0, [])


def test_history_is_filtered_and_paged(player):
    won, abandoned = player.finish(player.start(number=number_won_in(2))), player.start("careful")
    live = ok(player.send(abandoned, "restart"))

    def listed(**query):
        return [match["id"] for match in player.get("/players/me/history", **query)["items"]]

    assert [listed(result=result) for result in ("won", "lost", "abandoned", "live")] == [
        [won["id"]],
        [],
        [abandoned["id"]],
        [live["id"]],
    ]
    assert (listed(opponent="careful"), listed(mode="numbered")) == ([live["id"], abandoned["id"]], [won["id"]])
    first = player.get("/players/me/history", limit=2)
    assert (listed(cursor=first["next_cursor"]), player.get("/players/me/history")["next_cursor"]) == (
        [won["id"]],
        None,
    )
    assert first["items"][0]["awaits_you"]
