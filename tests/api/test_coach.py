import pytest

from gin_rummy import Seat
from tests.support.client import LIVE, ok, refusal, sensible_move, timeless
from tests.support.numbers import number_where, number_won_in
from tests.support.stored import execute


def analysis(player, match, number=1):
    return player.http.get(f"/matches/{match['id']}/hands/{number}/analysis")


def send_move(player, match, move):
    bodies = {
        "draw": {"source": move["source"]},
        "discard": {"card": move["card"]},
        "knock": {"discard": move["card"], "melds": move["melds"]},
    }
    return ok(player.send(match, move["action"], bodies[move["action"]]))


@pytest.mark.parametrize("assistance", ["hint", "undo"])
def test_ranked_play_has_no_assistance(player, assistance):
    match = player.step(player.start(mode="ranked"))
    assert refusal(player.send(match, assistance)) == (409, "ranked_match")
    assert timeless(player.reload(match)) == timeless(match)


@pytest.mark.parametrize("assistance", ["hint", "undo"])
def test_a_finished_hand_has_no_assistance(player, assistance):
    match = player.finish_hand(player.start(number=1))
    assert refusal(player.send(match, assistance)) == (409, "wrong_phase")
    assert not player.reload(match)["assisted"]


def test_a_hint_marks_the_match_and_changes_nothing_else(player):
    match = player.start(number=1)
    options = ok(player.http.post(f"/matches/{match['id']}/hint"))["options"]
    assert {(option["move"]["source"], option["move"]["card"]) for option in options} == {
        ("stock", None),
        ("upcard", match["upcard"]),
    }
    assert options[0]["win_chance"] >= options[1]["win_chance"]
    assert timeless(player.reload(match)) == timeless(match) | {"assisted": True}
    assert player.step(match)["assisted"]
    assert refusal(player.send(match, "hint")) == (409, "stale_version")


def test_following_the_first_hint_grades_as_best(player):
    match = player.start(number=1)
    while match["phase"] in LIVE:
        match = send_move(player, match, ok(player.send(match, "hint"))["options"][0]["move"])
    graded = ok(analysis(player, match))
    assert {(decision["grade"], decision["loss"]) for decision in graded["decisions"]} == {("best", 0)}
    assert graded["points_lost"] == 0


def test_undo_steps_back_to_the_deal_while_the_version_rises(player):
    seen = [player.start(number=1)]
    for _ in range(3):
        seen.append(player.step(seen[-1]))
    match = seen.pop()
    for version, earlier in enumerate(reversed(seen), start=5):
        match = ok(player.send(match, "undo"))
        assert timeless(match, "undone") == timeless(earlier, "undone") | {"version": version, "assisted": True}
    assert refusal(player.send(match, "undo")) == (409, "wrong_phase")
    assert player.transcript(match)["hands"] == [[]]


def test_undo_keeps_the_opponents_opening_turn(player):
    second_hand = player.step(player.finish_hand(player.start(number=1)))
    assert refusal(player.send(second_hand, "undo")) == (409, "wrong_phase")
    assert ok(player.send(player.step(second_hand), "undo"))["moves"] == second_hand["moves"]


def test_a_repeated_undo_is_one_undo_and_an_undone_move_is_stale(player):
    dealt = player.start(number=1)
    drawn = player.step(dealt)
    discarded = player.step(drawn)
    undone = ok(player.send(discarded, "undo"))
    assert timeless(ok(player.send(discarded, "undo"))) == timeless(undone)
    assert refusal(player.send(drawn, *sensible_move(drawn))) == (409, "stale_version")
    assert timeless(ok(player.send(dealt, *sensible_move(dealt)))) == timeless(undone)

    ended = player.finish_hand(undone)
    told = player.get(f"/matches/{ended['id']}/hands/1/review")["moves"]
    assert [move["action"] for move in told] == [move["action"] for move in ended["moves"]]


def test_an_imported_match_can_be_undone(player):
    drawn = player.step(player.start(number=1))
    copy = ok(player.send_transcript(player.transcript(player.step(drawn))))
    undone = ok(player.send(copy, "undo"))
    assert (undone["moves"], len(player.transcript(undone)["hands"][0])) == (drawn["moves"], 1)


def test_an_analysis_covers_each_move_of_the_player_in_any_mode(player):
    match = player.start(mode="ranked")
    assert refusal(analysis(player, match)) == (409, "hand_in_play")
    faced = []
    while match["phase"] in LIVE:
        faced.append(match)
        match = player.step(match)

    graded = ok(analysis(player, match))
    assert not player.reload(match)["assisted"]
    assert len(graded["frames"]) == len(match["moves"]) + 1
    for decision, seen in zip(graded["decisions"], faced, strict=True):
        assert decision["move_index"] == len(seen["moves"])
        assert decision["position"].items() <= seen.items()
        assert graded["frames"][decision["move_index"]]["you"]["cards"] == seen["cards"]
        offered = [option["move"] for option in decision["options"]]
        assert len(offered) == (len(seen["discard_options"]) + len(seen["knock_options"]) or 2)
        assert decision["best"] == offered[0]
        assert decision["options"][offered.index(decision["played"])]["loss"] == decision["loss"] >= 0


def test_each_decision_opens_on_the_board_and_the_errors_add_up_to_the_points_lost(player):
    graded = ok(analysis(player, player.finish_hand(player.start(number=1))))
    for decision in graded["decisions"]:
        board = ok(player.http.post("/tools/analysis", json={"position": decision["line"]}))
        assert (board["table"], board["opponent"]) == (decision["position"], "learner")
        assert [option | {"endings": None} for option in board["options"]] == decision["options"]
        assert decision["played_win_chance"] <= decision["win_chance"] == board["options"][0]["win_chance"]
        assert (decision["kind"] is None) == (decision["grade"] in ("best", "good"))
    errors = [decision["loss"] for decision in graded["decisions"] if decision["kind"]]
    assert graded["points_lost"] == pytest.approx(sum(errors))
    scale = graded["points_lost_scale"]
    assert scale["learner"] > scale["careful"] > scale["sharp"] > scale["master"]


def test_an_earlier_coachs_figures_stand_and_are_labelled_until_the_hand_is_analysed_again(api, player):
    def figures():
        stats = player.get("/players/me/stats")["learner"]
        return stats["points_lost"], stats["outdated"], [point["points_lost"] for point in stats["history"]]

    match = player.finish_hand(player.start(number=1))
    assert figures() == (None, 0, [])
    lost = ok(analysis(player, match))["points_lost"]
    assert figures() == (lost, 0, [lost])

    earlier = "UPDATE hands SET points_lost = 77, model_version = 'earlier' WHERE player_id = :id"
    execute(api.database_url, earlier, id=player.get("/players/me")["id"])
    assert figures() == (77, 1, [77])
    ok(analysis(player, match))
    assert figures() == (lost, 0, [lost])


def test_statistics_count_what_was_played_here(player):
    won, lost = number_won_in(3), number_where(lambda match: match.winner is Seat.SECOND)
    played = [player.finish(player.start(number=number)) for number in (won, won, lost, won)]
    ok(player.send_transcript(player.transcript(played[0])))
    hands = [(hand["outcome"], hand["winner"]) for match in played for hand in match["hands"]]

    stats = player.get("/players/me/stats")
    assert stats["careful"]["hands_played"] == 0
    assert stats["learner"] == {
        "matches_played": 4,
        "matches_won": 3,
        "hands_played": len(hands),
        "hands_won": sum(winner == "you" for _, winner in hands),
        "gins": hands.count(("gin", "you")),
        "gins_against": hands.count(("gin", "opponent")),
        "undercuts": hands.count(("undercut", "you")),
        "undercuts_against": hands.count(("undercut", "opponent")),
        "current_streak": 1,
        "best_streak": 2,
        "outdated": 0,
        "history": [],
        "points_lost": None,
        "points_lost_by_kind": {},
    }
