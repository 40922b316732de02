import pytest

from gin_rummy import Outcome, Seat
from tests.support.client import ok, refusal
from tests.support.numbers import number_where
from tests.support.transcripts import canceled_hands


def review(player, match, number):
    return player.http.get(f"/matches/{match['id']}/hands/{number}/review")


def test_only_a_finished_hand_has_a_review(player):
    match = player.start()
    assert refusal(review(player, match, 1)) == (409, "hand_in_play")
    for number in (0, 2, 2**70, "x"):
        assert refusal(review(player, match, number)) == (404, "not_found")


@pytest.mark.parametrize("opponent", ["learner", "careful", "sharp", "master"])
def test_a_review_shows_every_card_and_reason_and_stays_the_same(player, opponent):
    match = player.finish_hand(player.start(opponent, number=2))
    shown = ok(review(player, match, 1))
    assert {name: shown[name] for name in match["hands"][0]} == match["hands"][0]
    assert shown["you"]["cards"] == match["cards"]
    assert all(move["card"] for move in shown["moves"])
    assert all(bool(move["reason"] and move["grounds"]) == (move["seat"] == "opponent") for move in shown["moves"])
    assert ok(review(player, player.step(player.step(match)), 1)) == shown


@pytest.mark.parametrize(
    ("outcome", "winner", "words"),
    [
        (Outcome.KNOCK, Seat.FIRST, "You score the difference: {opponent} − {you} = {points}."),
        (Outcome.KNOCK, Seat.SECOND, "Learner scores the difference: {you} − {opponent} = {points}."),
        (Outcome.GIN, Seat.FIRST, "25 + {opponent} = {points}."),
        (
            Outcome.UNDERCUT,
            Seat.SECOND,
            "Learner scores the undercut bonus and the difference: 25 + ({you} − {opponent})",
        ),
    ],
)
def test_the_explanation_words_the_arithmetic(player, outcome, winner, words):
    number = number_where(lambda match: (match.results[0].outcome, match.results[0].winner) == (outcome, winner))
    shown = ok(review(player, player.finish_hand(player.start(number=number)), 1))
    figures = {seat: shown[seat]["deadwood"] for seat in ("you", "opponent")}
    assert words.format(points=shown["points"], **figures) in shown["explanation"]


def test_a_canceled_hand_scores_nothing_and_still_counts(player):
    match = ok(player.send_transcript(canceled_hands(1)))
    shown = ok(review(player, match, 1))
    assert (shown["outcome"], shown["knocker"], shown["winner"], shown["points"]) == ("canceled", None, None, 0)
    assert "two cards" in shown["explanation"]
    assert player.step(match)["hand_number"] == 2
