"""Which hands a level counts, from play through to the reply."""

from collections import Counter

import pytest

from gin_rummy.game.level import MONTH_MS, GradedHand, level_of
from gin_rummy.game.level_fit import FIT
from tests.support.client import blunder_through_a_hand, ok
from tests.support.stored import execute


def level(player):
    while ok(player.http.post("/players/me/analyses", json={}))["pending"]:
        pass
    return player.get("/players/me/level")


def graded_hands(player, match):
    for hand in match["hands"]:
        decisions, losses = (
            player.get(f"/matches/{match['id']}/hands/{hand['number']}/analysis")["decisions"],
            Counter(),
        )
        for made in decisions:
            if made["kind"]:
                losses[made["kind"]] += made["loss"]
        points = hand["points"] if hand["winner"] == "you" else -hand["points"]
        went_gin = (hand["outcome"], hand["winner"]) == ("gin", "you")
        yield GradedHand(match["opponent"], points, len(decisions) // 2, went_gin, losses)


def test_a_level_comes_after_ten_analysed_hands_and_is_of_their_errors_and_results(player):
    none = player.get("/players/me/level")
    assert (none["hands"], none["hands_to_go"], none["provisional"]) == (0, 10, True)
    assert [none[name] for name in ("chance", "low", "high", "band", "even_match", "change")] == [None] * 6

    matches = [player.finish(player.start(opponent, number=3)) for opponent in ("learner", "careful")]
    count = sum(len(match["hands"]) for match in matches)
    waiting = player.get("/players/me/level")
    assert (waiting["hands"], waiting["pending"]) == (0, count)

    found = level(player)
    expected = level_of([hand for match in matches for hand in graded_hands(player, match)], FIT)
    assert (found["hands"], found["provisional"], found["hands_to_go"]) == (count, True, 50 - count)
    assert [found[name] for name in ("chance", "low", "high")] == [round(figure, 3) for figure in expected[:3]]
    assert found["even_match"] == expected.nearest


def test_a_match_with_a_hint_and_a_hand_graded_by_another_coach_do_not_count(api, player):
    hinted = player.finish_hand(player.start(number=1))
    blunder_through_a_hand(player, number=2)
    assert level(player)["hands"] == 2
    ok(player.send(player.step(hinted), "hint"))
    assert level(player)["hands"] == 1
    own = player.get("/players/me")["id"]
    execute(api.database_url, "UPDATE hands SET model_version = 'earlier' WHERE player_id = :id", id=own)
    assert player.get("/players/me/level")["hands"] == 0


@pytest.mark.slow
def test_a_player_who_has_stopped_breaking_melds_is_better_than_last_month(api, player):
    own, matches = player.get("/players/me")["id"], []
    while sum(len(match["hands"]) for match in matches) < 75:
        matches.append(player.finish(player.start(number=len(matches) + 1)))
    graded = "UPDATE hands SET model_version = :model, points_lost = 0, luck = 0, errors = '[]' WHERE player_id = :id"
    execute(api.database_url, graded, model=player.get("/players/me/weaknesses")["model_version"], id=own)
    assert player.get("/players/me/level")["change"] is None

    earlier = """UPDATE hands SET played_at = played_at - :ms, errors = '[[1, "broken_meld", "blunder", 12]]'
        WHERE match_key = (SELECT key FROM matches WHERE id = :id)"""
    for match in matches[::2]:
        execute(api.database_url, earlier, ms=MONTH_MS + 1000, id=match["id"])
    found = player.get("/players/me/level")
    assert (found["provisional"], found["change"]["better"]) == (False, True)
    assert found["change"]["before"] < found["chance"]
    assert found["change"]["kinds"] == [{"kind": "broken_meld", "title": "Broken meld", "before": 12, "now": 0}]
