import random

import pytest

from gin_rummy import Card, CardSet, Discard, Draw, Knock, Phase, Source, apply, new_match, showdown
from gin_rummy.arena.contest import run_contest
from gin_rummy.arena.openspiel import openspiel_bot
from tests.support.positions import dealt

pyspiel = pytest.importorskip("pyspiel", reason="pip install open-spiel")
RULES = pyspiel.gin_rummy
UTILS = RULES.GinRummyUtils(13, 4, 10)


def card(number):
    return Card(UTILS.card_string(number))


def native_decisions(seed):
    """Each ordinary decision of OpenSpiel's bot in a game of OpenSpiel's own, as a view and the action taken."""
    game, rng = pyspiel.load_game("gin_rummy"), random.Random(seed)
    bots = [pyspiel.make_simple_gin_rummy_bot(game.get_parameters(), player) for player in (0, 1)]
    state, blank = game.new_initial_state(), new_match("blank").view()
    while not state.is_terminal() and state.current_phase() not in (RULES.KNOCK, RULES.WALL):
        if state.is_chance_node():
            state.apply_action(rng.choice(state.legal_actions()))
            continue
        player = state.current_player()
        view, action = blank._replace(cards=CardSet(map(card, state.hands()[player]))), bots[player].step(state)
        if state.current_phase() == RULES.DRAW:
            yield view._replace(discard_pile=(card(state.upcard()),)), action
        elif state.current_phase() == RULES.DISCARD:
            yield view._replace(phase=Phase.DISCARD), action
        state.apply_action(action)


def test_it_decides_as_it_does_in_openspiels_own_games():
    draws = {RULES.DRAW_STOCK_ACTION: Draw(Source.STOCK), RULES.DRAW_UPCARD_ACTION: Draw(Source.UPCARD)}
    kinds = set()
    for seed in range(6):
        for view, action in native_decisions(seed):
            move = openspiel_bot()(view)
            kinds.add(type(move))
            if action == RULES.KNOCK_ACTION:
                assert isinstance(move, Knock)
                declared = showdown(view.cards - move.card, move.melds, CardSet()).knocker
                assert declared.deadwood == min(view.discard_options().values())
            else:
                assert move == (draws.get(action) or Discard(card(action)))
    assert kinds == {Draw, Discard, Knock}


def test_it_may_not_throw_back_the_upcard():
    match = apply(dealt("AC 2C 3C 5D 5H 5S 8H 9H TH 2S", upcard="KS"), Draw(Source.UPCARD))
    assert openspiel_bot()(match.view()._replace(locked_card=None)).card is Card("KS")
    assert openspiel_bot()(match.view()) in match.view().legal_moves()


def test_it_plays_whole_matches():
    assert run_contest(("openspiel", "baseline"), pairs=1).sides[0].points > 0
