"""Nothing that the evaluation states lies outside what trying every possible hand allows."""

import random
from itertools import combinations
from math import comb

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gin_rummy import (
    DECK,
    Card,
    CardSet,
    Discard,
    Draw,
    Knock,
    Phase,
    Position,
    Source,
    apply,
    deadwood,
    new_match,
    showdown,
)
from gin_rummy.coach import rank
from gin_rummy.engine.melds import is_set, layouts_within
from gin_rummy.evaluation import OpponentKind, Stakes, evaluate, win_chance_at
from gin_rummy.evaluation.certainty import least_defence
from gin_rummy.opponents.master import choose
from tests.support.brute_force import codes, forms_meld
from tests.support.positions import plausible_move, tangled_cards

LAST_TURN = "1-sound-0-0-AC2C4C5C6CAD3D3H9HAS3S-5DQHU5STCTHKCKHKD6DJDAHU6HQH5H6S7DQS8HKSJH9C7H8SUJS9SU9D2HU7STD4S4D8CQD8DS9H-78BC"  # noqa: E501
MOST_TRIED = 1100
CLOSE = 1e-4


def hands_behind(view):
    return [view.known_cards | some for some in combinations(view.unseen_cards, 10 - len(view.known_cards))]


def views_with_few_hands(seed):
    """From a hand that nobody knocks in, and in which the second seat may be greedy for upcards."""
    rng, match = random.Random(seed), new_match(f"certain-{seed}")
    greed, score = rng.choice([0, 0, 0.8]), {"score": rng.randrange(100), "other_score": rng.randrange(100)}
    while match.phase in (Phase.DRAW, Phase.DISCARD):
        view = match.view()
        if comb(len(view.unseen_cards), 10 - len(view.known_cards)) <= MOST_TRIED:
            yield view._replace(**score)
        move = plausible_move(view, rng)
        if view.phase is Phase.DRAW and view.seat and rng.random() < greed:
            move = Draw(Source.UPCARD)
        elif isinstance(move, Knock):
            move = Discard(move.card)
        elif isinstance(move, Discard) and view.seat and greed:
            move = Discard(min(view.discard_options(), key=lambda card: card in match.view(0).known_cards))
        match = apply(match, move)


def points_of(cards, melds, hand):
    result = showdown(cards, melds, hand)
    return -result.points if result.outcome == "undercut" else result.points


def assert_within(stated, possible):
    assert min(possible) - CLOSE <= stated <= max(possible) + CLOSE


@pytest.mark.parametrize("seed", range(12))
def test_every_stated_chance_is_within_what_the_possible_hands_allow(seed):
    views = [view for view in views_with_few_hands(seed) if view.phase is Phase.DISCARD]
    assert views
    for view in views[:2] + views[-3:]:
        opponent = random.Random(seed).choice(list(OpponentKind))
        hands, evaluation = hands_behind(view), evaluate(view, Stakes.MATCH, opponent)
        for card, chance in evaluation.beliefs.items():
            assert_within(chance, [card in hand for hand in hands])
        for card in view.cards:
            pairs = [CardSet(pair) for pair in combinations(view.known_cards | view.unseen_cards, 2)]
            pairs = [pair for pair in pairs if forms_meld(codes(pair | card))]
            assert_within(evaluation.danger(card), [any(pair <= hand for pair in pairs) for hand in hands])
        for each in [each for each in evaluation.candidates if each.knock][:2]:
            results = {points_of(view.cards - each.discard, each.knock.layout.melds, hand) for hand in hands}
            scores = [(view.score + max(points, 0), view.other_score - min(points, 0)) for points in results]
            assert_within(each.undercut_chance, [points < 0 for points in results])
            assert_within(each.expected_points, results)
            assert_within(each.win_chance, [win_chance_at(*score, opponent) for score in scores])


@pytest.mark.parametrize("seed", range(12))
def test_the_last_draw_is_worth_what_the_cards_that_it_can_bring_allow(seed):
    for view in views_with_few_hands(seed):
        if view.phase is Phase.DRAW and view.stock_count == 3:
            candidates = evaluate(view, Stakes.MATCH, OpponentKind.SOUND).candidates
            draw = next(each for each in candidates if each.move == Draw(Source.STOCK))
            after = [view._replace(phase=Phase.DISCARD, cards=view.cards | card) for card in view.unseen_cards]
            least = [min(each.discard_options().values()) for each in after]
            assert_within(draw.endings.gin, [count == 0 for count in least])
            assert draw.endings.canceled == pytest.approx(1) or min(least) <= 10
            assert draw.endings.loss == draw.endings.undercutting == 0 <= draw.value


@settings(max_examples=60)
@given(tangled_cards(24), st.integers(4, 10))
def test_the_least_defence_is_that_of_the_best_possible_hand(cards, known_count):
    knocker, known, unseen = CardSet(cards[:10]), CardSet(cards[10 : 10 + known_count]), cards[10 + known_count :][:8]
    hands = [known | some for some in combinations(unseen, 10 - known_count)]
    for layout in [each for each in layouts_within(knocker, 10) if each.deadwood][:2]:
        sets = sum(meld.mask for meld in layout.melds if is_set(meld.mask))
        runs = (knocker - layout.deadwood_cards).mask ^ sets
        expected = min(showdown(knocker, layout.melds, hand).defender.deadwood for hand in hands)
        assert least_defence(known.mask, CardSet(unseen).mask, runs, sets) == expected
    bare = min(map(deadwood, hands))
    assert least_defence(known.mask, CardSet(unseen).mask, 0, 0) == bare


def test_a_card_that_melds_with_two_that_were_taken_is_a_certain_danger():
    options = rank(Position.set_up("♣678 ♦A23 ♥9TJK ♠K", "4S 5D QC", opponent_pickups="KC KD"))
    assert {option.danger for option in options if option.move in (Discard("KS"), Discard("KH"))} == {1}


def test_a_knock_that_beats_every_possible_hand_is_best_and_master_makes_it():
    position = Position.read(LAST_TURN)
    best = rank(position)[0]
    assert (type(best.move), best.undercut_chance) == (Knock, 0)
    assert best.reason.endswith("no hand that they could hold would undercut you.")
    hands = hands_behind(position.view)
    assert len(hands) == 28
    assert all(points_of(position.view.cards - best.move.card, best.move.melds, hand) > 0 for hand in hands)
    assert isinstance(choose(position.view).move, Knock)


def test_a_known_card_that_can_never_meld_rules_out_an_undercut_early_in_a_hand():
    # The kings and the queen that K♠ needs are all in sight.
    position = Position.set_up("♣234 ♦567 ♥89T ♠2Q", "KC KD 5S", opponent_pickups="KS")
    assert len(position.view.unseen_cards) > len(DECK) / 2
    assert (
        next(
            each for each in rank(position) if isinstance(each.move, Knock) and each.move.card is Card("QS")
        ).undercut_chance
        == 0
    )


def test_gin_that_reaches_100_exactly_is_a_certain_win():
    best = rank(Position.set_up("AC 2C 3C 5D 5H 5S 8H 9H TH JH KS", "9S", score=(75, 0)))[0]
    assert best.win_chance == 1
