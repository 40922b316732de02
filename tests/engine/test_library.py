"""What a bot author would try first."""

import pickle

import pytest

import gin_rummy
from gin_rummy import (
    Card,
    CardSet,
    Discard,
    Draw,
    InvalidCard,
    InvalidMeld,
    InvalidPosition,
    Knock,
    Reason,
    Seat,
    WrongPhase,
    apply,
    best_layout,
    deadwood,
    is_meld,
    match_from_cards,
    new_match,
    next_hand,
    opponent,
    showdown,
)

KNOCKER, DEFENDER = "AC 2C 3C 5D 5H 5S 8H 9H TH 2D", "4C JH QH KC KD KS 6S 7S 8S 9D"


def test_text_will_do_for_cards():
    assert Card(Card("7h")) is Card("7H")
    assert ("7h" in CardSet("7H"), "8H" in CardSet("7H")) == (True, False)
    assert CardSet("7H 8H") - "7H" | "9H TH" == CardSet("8H 9H TH")
    assert (deadwood("7H 8H 9H KD"), is_meld(["7H", "8H", "9H"]), best_layout("KD").deadwood) == (10, True, 10)
    assert Discard("kd") == Discard(Card("KD"))
    assert Knock("KD", ["9H 7H 8H"]) == Knock(Card("KD"), [CardSet("7H 8H 9H")])
    assert showdown(KNOCKER, ["AC 2C 3C", "5D 5H 5S", "8H 9H TH"], DEFENDER).points == 7


@pytest.mark.parametrize(
    ("mistake", "error", "cause"),
    [
        (lambda: Discard("1H"), InvalidCard, "1H"),
        (lambda: Discard(None), TypeError, "None"),
        (lambda: match_from_cards("7H", stock="7H"), InvalidCard, "7H is listed more than once"),
        (lambda: match_from_cards(f"{KNOCKER} KS"), InvalidPosition, "10 cards at the deal, not 11"),
        (lambda: match_from_cards(score=(100, 0)), InvalidPosition, "match is over"),
        (lambda: gin_rummy.Postion, AttributeError, "Postion"),
        (lambda: new_match(7), TypeError, "match-7"),
        (lambda: showdown(KNOCKER, [], KNOCKER), ValueError, "Both hands hold"),
        (lambda: showdown(KNOCKER, ["AC 2C 3C 3C"], DEFENDER), InvalidMeld, "3C is used twice"),
    ],
)
def test_a_mistake_is_named(mistake, error, cause):
    with pytest.raises(error, match=cause):
        mistake()


def test_every_public_name_is_there():
    assert all(getattr(gin_rummy, name) is not None for name in gin_rummy.__all__)


def test_a_match_from_chosen_cards_keeps_its_score_for_the_next_hand():
    match = apply(match_from_cards(KNOCKER, DEFENDER, stock="QS", score=(40, 60)), Draw("stock"))
    assert match.view().cards == CardSet(f"{KNOCKER} QS")
    assert len(match.view().unseen_cards) == 40
    assert next_hand(apply(match, Knock("QS", best_layout(KNOCKER).melds))).score == (47, 60)


def test_either_seat_counts_as_a_winner():
    assert all(Seat)
    assert [seat.other for seat in Seat] == [Seat.SECOND, Seat.FIRST]


@pytest.mark.parametrize("name", ["learner", "careful", "sharp", "master"])
def test_an_opponent_moves_only_in_its_turn(name):
    with pytest.raises(WrongPhase):
        opponent(name)(new_match("match-7").view(Seat.SECOND))


def test_a_reason_can_cross_to_another_process():
    assert pickle.loads(pickle.dumps(Reason("Why not.", "whim"))) == Reason("Why not.", "whim")
