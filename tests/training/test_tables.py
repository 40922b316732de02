"""The compiled simulator plays the engine's game, and shows the networks what they are shown in play."""

import numpy as np
import pytest

from gin_rummy import (
    DECK,
    CardSet,
    Discard,
    Draw,
    Knock,
    Match,
    Outcome,
    Seat,
    Source,
    apply,
    best_layout,
    deadwood,
    showdown,
)
from gin_rummy.engine.hand import deal
from gin_rummy.engine.melds import is_set, layouts_within
from gin_rummy.evaluation import OpponentKind, Stakes, evaluate
from gin_rummy.evaluation.model import shipped_model
from training import rules
from training.compiled import least_deadwood
from training.policy import Exploration, pick
from training.styles import SELF, fixed_style
from training.tables import Events, advance, face, open_tables

pytestmark = pytest.mark.slow


def engine_deal(table, after=None):
    hand = deal([DECK[card] for card in table["deck"]], 1)._replace(turn=Seat(table["seat"]))
    return Match("simulated", hand) if after is None or after.winner is not None else after._replace(hand=hand)


def engine_moves(view, decisions, moves):
    (row,), (knock,) = moves
    card = DECK[decisions.appraisal.cards[0, row]]
    if view.phase == "draw":
        if knock < 0 and card is view.upcard:
            return [Draw(Source.STOCK)]
        return [Draw(Source.UPCARD), *engine_moves(view._replace(phase="discard"), decisions, moves)]
    if knock < 0:
        return [Discard(card)]
    runs, sets = (CardSet.from_mask(int(masks[knock])) for masks in decisions.declarations[2:])
    by_rank = [CardSet(card for card in sets if card.rank == rank) for rank in {card.rank for card in sets}]
    return [Knock(DECK[decisions.knock_discards[knock]], [*best_layout(runs).melds, *by_rank])]


def test_training_and_play_see_the_same_inputs_and_scores():
    outcomes = (
        play_both_ways(Stakes.MATCH, (OpponentKind.UNKNOWN, OpponentKind.UNKNOWN))
        | play_both_ways(Stakes.MATCH, (OpponentKind.LEARNER, OpponentKind.MASTER))
        | play_both_ways(Stakes.POINTS, (OpponentKind.SOUND, OpponentKind.SOUND))
    )
    assert outcomes >= {Outcome.KNOCK, Outcome.GIN, Outcome.UNDERCUT}


def play_both_ways(stakes, told):
    """Play at one table and in the engine, holding them equal, and give the ways in which hands ended."""
    rng = np.random.default_rng(told[0].number)
    tables = open_tables(1, rng, fixed_style(SELF, [each.number for each in told], for_points=stakes is Stakes.POINTS))
    match, outcomes = engine_deal(tables[0]), set()
    for _ in range(400):
        view, decisions = match.view(), face(shipped_model(), tables)
        evaluation = evaluate(view, stakes, told[view.seat])
        trained, played = decisions.appraisal.inputs, evaluation.appraisal.inputs
        np.testing.assert_allclose(trained.belief, played.belief, atol=1e-5)
        np.testing.assert_allclose(trained.value, played.value, atol=1e-4)
        knock_values = [each.value for each in evaluation.candidates if each.knock]
        if view.phase == "discard":
            assert bool(knock_values) == bool(len(decisions.knock_values))
        assert all(np.isclose(decisions.knock_values, value, atol=1e-3).any() for value in knock_values)

        moves, events = pick(tables, decisions, Exploration(0.5, 1.0, 0.2), rng).moves, Events.blank(1)
        advance(tables, decisions, moves, events, rng)
        for move in engine_moves(view, decisions, moves):
            match = apply(match, move)
        result = match.hand.result
        assert events.hand_over[0] == (result is not None)
        if result is not None:
            assert events.points[0] == (result.points if result.winner is Seat.FIRST else -result.points)
            assert events.winner[0] == (-1 if match.winner is None else match.winner)
            outcomes.add(result.outcome)
            match = engine_deal(tables[0], after=match)
    return outcomes


def test_the_compiled_solver_and_showdown_agree_with_the_engine_on_tangled_hands():
    rng, showdowns = np.random.default_rng(1), 0
    for _ in range(3000):
        lowest = rng.integers(0, 8)
        cards = [DECK[index] for index in rng.permutation(52) if lowest <= index % 13 < lowest + 6]
        knocker, defender = CardSet(cards[:10]), CardSet(cards[10:20])
        assert least_deadwood(defender.mask) == deadwood(defender)
        for layout in layouts_within(knocker, 10):
            sets = sum(meld.mask for meld in layout.melds if is_set(meld.mask))
            runs = (knocker - layout.deadwood_cards).mask ^ sets
            expected = showdown(knocker, layout.melds, defender).defender.deadwood
            assert rules.defence(defender.mask, layout.deadwood, runs, sets) == expected
            showdowns += 1
    assert showdowns > 200
