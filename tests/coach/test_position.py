"""Positions: set up, written as a line and read again."""

import random
import re
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gin_rummy import DECK, CardSet, Discard, InvalidPosition, Phase, Seat, WrongPhase, new_match
from gin_rummy.coach import Position, grade_move, rank
from gin_rummy.coach.position import _check
from tests.support.positions import positions

TEN = "AC 2C 3C 5D 5H 5S 8H 9H TH KS"
ELEVEN = f"{TEN} 2D"
LINE = "1-careful-12-40-AC2C3C2D5D5H8H9HTH5SKS-KD7SUQCS2D-B7BE"


def signed(body):
    return f"{body}-{_check(body)}"


@settings(max_examples=60)
@given(match=positions, opponent=st.sampled_from([None, "learner", "careful", "sharp", "master"]))
def test_a_line_gives_the_same_table_and_ranking_again(match, opponent):
    view = match.view()
    decision = grade_move(view, view.legal_moves()[0], 0, opponent)
    position = Position.read(decision.line)
    assert quote(decision.line, safe="") == decision.line == position.line
    assert (position.opponent, rank(position)) == (opponent, decision.options)
    for field in ("cards", "discard_pile", "stock_count", "locked_card", "known_cards", "score", "is_last_turn"):
        assert getattr(position.view, field) == getattr(view, field)
    assert [played.move for played in position.view.history] == [played.move for played in view.history]


def test_a_line_of_format_1_stays_readable():
    position = Position.read(LINE)
    view = position.view
    assert (position.opponent, view.score, view.other_score, view.stock_count) == ("careful", 12, 40, 29)
    assert (view.cards, view.known_cards, CardSet(view.discard_pile)) == tuple(map(CardSet, (ELEVEN, "7S", "KD QC")))


@pytest.mark.parametrize(
    "line", [LINE.upper(), LINE.lower(), f" {LINE}.\r\n", f"“{LINE}”", f"{LINE[:30]}\n{LINE[30:]}"]
)
def test_what_a_message_does_to_a_line_is_forgiven(line):
    assert Position.read(line) == Position.read(LINE)


def test_any_cut_or_changed_character_is_noticed():
    for place in range(len(LINE)):
        with pytest.raises(InvalidPosition, match="cut short" if place > 2 else "isn't a position"):
            Position.read(LINE[:place])
        with pytest.raises(InvalidPosition):
            Position.read(LINE[:place] + ("6" if LINE[place] != "6" else "4") + LINE[place + 1 :])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("2" + LINE[1:], "format 2"),
        (LINE * 20, "too long"),
        (LINE.replace("KD", "\ud800"), "only letters"),
        (signed("1-sound-0-0-hello-KD"), "its parts"),
        (signed("1-nobody-0-0-AC2C3C5D5H5S8H9HTHKS-KD"), "no opponent 'nobody'"),
        (signed("1-sound-0-100-AC2C3C5D5H5S8H9HTHKS-KD"), "0 to 99"),
        (signed("1-sound-0-0-AC2C3C5D5H5S8H9HTHAC-KD"), "more than once"),
        (signed("1-sound-0-0-AC2C3C5D5H5S8H9HTHKS-KDS"), "11 cards, not 10"),
        (signed("1-sound-0-0-AC2C3C5D5H5S8H9HTHKS-KS"), "K♠ can't be in both"),
        (signed("1-sound-0-0-AC2C3C5D5H5S8H9HTHKS-KDUKD"), "on the turn that took it"),
        (signed("1-sound-0-0-AC2C3C5D5H5S8H9HTHKS-KDUQDJD"), "You drew K♦"),
    ],
)
def test_a_bad_line_is_refused_with_its_cause(line, cause):
    with pytest.raises(InvalidPosition, match=cause):
        Position.read(line)


def test_there_is_no_position_out_of_turn():
    with pytest.raises(WrongPhase):
        Position.of(new_match("match-7").view(Seat.SECOND))


def test_any_possible_table_can_be_set_up():
    rng = random.Random(11)
    for _ in range(500):
        deck, size = rng.sample(DECK, 52), rng.choice((10, 11))
        cards, pickups, pile = deck[:size], deck[11 : 11 + rng.choice((0, 1, 2, 3, 10))], deck[21 : rng.randint(22, 49)]
        locked = cards[0] if size == 11 and rng.random() < 0.5 else None
        most = 52 - 10 - size - len(pile)
        stock = rng.choice((None, rng.randint(3, most)))
        position = Position.set_up(cards, pile, opponent_pickups=pickups, locked_card=locked, stock_count=stock)
        view = position.view
        assert (view.cards, view.known_cards, view.locked_card) == (CardSet(cards), CardSet(pickups), locked)
        assert (list(view.discard_pile[-len(pile) :]), view.stock_count) == (pile, stock or most)
        assert Position.read(position.line).view == view


def test_what_was_left_out_is_said():
    said = " ".join(Position.set_up(TEN, "KD").assumptions)
    assert all(words in said for words in ("31 cards", "no card from the discard pile", "0–0", "sound player"))
    whole = Position.set_up(TEN, "KD", opponent_pickups="", stock_count=31, score=(0, 0), opponent="master")
    assert whole.assumptions == ()


def test_discards_that_were_not_listed_are_named_and_are_no_outs():
    position = Position.set_up(ELEVEN, "KD", stock_count=12)
    [sentence] = [each for each in position.assumptions if "18 more cards" in each]
    assert CardSet(re.findall(r"\w+[♣♦♥♠]", sentence)) == CardSet(position.view.discard_pile) - "KD"
    [option] = [option for option in rank(position) if option.move == Discard("KS")]
    assert option.gin_cards == CardSet("4C 5C 7H JH")


def test_a_hand_alone_is_enough_to_ask_about_a_discard():
    assert Position.set_up(ELEVEN).view.phase is Phase.DISCARD


@pytest.mark.parametrize(
    ("cards", "pile", "rest", "cause"),
    [
        ("AC 2C", "KD", {}, "this one has 2"),
        (TEN, "", {}, "needs an upcard"),
        (TEN, "KS", {}, "K♠ can't be in both your hand and the discard pile"),
        (TEN, "KD", {"opponent_pickups": "KD"}, "K♦ can't be in both the discard pile and the opponent's pickups"),
        (TEN, "KD", {"opponent_pickups": "♠A2346789TJQ"}, "11 pickups"),
        (TEN, "KD", {"locked_card": "KS"}, "would hold 11"),
        (ELEVEN, "KD", {"locked_card": "QS"}, "must be in your hand"),
        (TEN, "KD QD", {"stock_count": 31}, "at most 30"),
        (TEN, "KD", {"stock_count": 2}, "canceled"),
        (TEN, list(~CardSet(TEN))[:30], {}, "30 discards"),
        (TEN, "KD", {"score": (100, 0)}, "match is over"),
        (TEN, "KD", {"opponent": "unknown"}, "no opponent"),
    ],
)
def test_an_impossible_position_is_refused_with_its_cause(cards, pile, rest, cause):
    with pytest.raises(InvalidPosition, match=cause):
        Position.set_up(cards, pile, **rest)
