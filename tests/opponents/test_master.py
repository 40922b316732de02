"""Master's evaluation, in positions where any strong player would agree."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from gin_rummy import Card, Discard, Draw, HandResult, Knock, Outcome, Phase, Seat, Source, WrongPhase, apply
from gin_rummy.evaluation import OpponentKind, Stakes, evaluate
from gin_rummy.opponents.master import choose
from tests.opponents.games import after_drawing, after_idle_turns, decisions
from tests.support.positions import dealt

STOCK, UPCARD = Draw(Source.STOCK), Draw(Source.UPCARD)
# It can knock with 9 or less, and any card that extends a run gives it gin.
NEAR_GIN = "5C 6C 7C 8D 9D TD 3H 4H 5H 9S"


def play(match, *moves):
    for move in moves:
        match = apply(match, Discard(Card(move)) if isinstance(move, str) else move)
    return match


def knock_advantage(view):
    candidates = evaluate(view, Stakes.MATCH, OpponentKind.UNKNOWN).candidates
    knock, discard = (
        max(each.value for each in candidates if isinstance(each.move, kind)) for kind in (Knock, Discard)
    )
    return knock - discard


def chances(view, question):
    return getattr(evaluate(view, Stakes.MATCH, OpponentKind.UNKNOWN).appraisal.beliefs, question)[0]


def test_an_upcard_that_makes_a_meld_is_taken_and_a_useless_one_left():
    cards = "AC 2C 4D 5H 8H 9H JS QD KC 7S"
    assert choose(dealt(cards, upcard="TH").view()).move == UPCARD
    assert choose(dealt(cards, upcard="KH").view()).move == STOCK


def test_it_does_not_feed_a_run_that_it_watched_being_picked_up():
    match = dealt("AC 2C 3C 4S 5S JH QH KH KD 2D", "TH 6C 7D 8S 9C AD 3S 5D 6S 8C", "9S", "AH 4D QS")
    match = play(match, STOCK, "JH", UPCARD, "9C", STOCK, "QH", UPCARD, "8S", STOCK)
    # It isn't certain to meld, since the two cards taken may both be in sets.
    wanted = chances(match.view(), "wanted")
    assert wanted[Card("KH").index] == max(wanted[card.index] for card in match.view().cards) > 0.7
    assert choose(match.view()).move.card is not Card("KH")


def test_a_taken_card_makes_its_neighbours_likelier_and_a_passed_one_less_likely():
    match = play(dealt("AC 2C 3C 4S 5S 8H QD KC KD 2D", "TS 6C 7D JS 9C AD 3S 5D 6S QC", "KS", "AH 4D"), STOCK, "8H")
    taken, passed = (chances(play(match, draw, "QC").view(), "held") for draw in (UPCARD, STOCK))
    for neighbour in map(Card, ("7H", "9H", "8S", "8D")):
        assert taken[neighbour.index] > passed[neighbour.index] + 0.1


def test_it_knocks_at_once_on_the_first_turn():
    assert isinstance(choose(after_drawing("5C 6C 7C KD KH KS AH 2D 2S 3H", "QC").view()).move, Knock)


def test_a_plain_discard_on_the_last_turn_is_worth_nothing():
    view = apply(after_idle_turns(dealt(NEAR_GIN), 28), STOCK).view()
    assert view.is_last_turn
    assert {
        each.value for each in evaluate(view, Stakes.MATCH, OpponentKind.UNKNOWN).candidates if each.knock is None
    } == {0}


def test_it_is_keener_to_knock_when_a_few_points_win_the_match():
    view = apply(after_idle_turns(dealt(NEAR_GIN), 4), STOCK).view()
    assert knock_advantage(view._replace(score=97, other_score=60)) > knock_advantage(view._replace(other_score=60)) + 3


def test_it_fears_an_undercut_more_from_a_seat_that_has_sat_on_knocks():
    view = next(
        view
        for view, (_, reason) in decisions("master", 32)
        if reason.code == "knock_declined" and view.stock_count < 20
    )

    def undercut_risk(outcome, knocker):
        results = tuple(HandResult(number, outcome, knocker, view.seat.other, 26, 14) for number in (1, 2, 3))
        return next(
            each.risk
            for each in evaluate(view._replace(results=results), Stakes.MATCH, OpponentKind.UNKNOWN).candidates
            if each.knock
        )

    assert undercut_risk(Outcome.UNDERCUT, view.seat) > 1.5 * undercut_risk(Outcome.KNOCK, view.seat.other)


def test_it_declares_the_melds_that_known_cards_cannot_be_laid_on():
    # The 7♥ can go with the sevens or on 4♥ 5♥ 6♥, where the 8♥ and 9♥ that the other seat took would follow it.
    match = dealt("7H 7C 7D 7S 4H 5H 6H 8H 9H AC", "KS KD QC JD TS 2S 3D 5C 6D 4S", "KC", "AD 2H QD")
    match = play(match, STOCK, "9H", UPCARD, "KS", STOCK, "8H", UPCARD, "KD", STOCK)
    assert any(Card("8H") in option.layoff_cards for option in match.view().knock_options())
    assert tuple(map(Card, ("4H", "5H", "6H"))) in choose(match.view()).move.melds


def test_a_seat_that_is_not_to_move_is_refused():
    with pytest.raises(WrongPhase):
        choose(dealt(NEAR_GIN).view(Seat.SECOND))


def test_threads_get_the_choices_of_one_thread():
    views, choices = zip(*decisions("master", 8), strict=True)
    with ThreadPoolExecutor(4) as pool:
        assert tuple(pool.map(choose, views)) == choices


def test_a_view_made_by_hand_may_hold_lists():
    for view, choice in decisions("master", 2):
        lists = {name: list(getattr(view, name)) for name in ("discard_pile", "history", "results")}
        assert choose(view._replace(**lists)) == choice


def test_a_finished_hand_is_refused_though_its_last_draw_was_the_upcard():
    view = apply(dealt("♣27Q ♦38K ♥4Q ♠69", upcard="QS"), UPCARD).view()
    with pytest.raises(WrongPhase):
        choose(view._replace(phase=Phase.HAND_OVER))
