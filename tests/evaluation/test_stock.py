"""The quick values of draws, against evaluating the view after each one."""

import numpy as np
import pytest

from gin_rummy import CardSet, Draw, Phase, Position, Source, apply, new_match, opponent
from gin_rummy.evaluation import OpponentKind, Stakes, all_draw_values, draw_values, evaluate_all, judgement, stock
from gin_rummy.evaluation.arrays import HELD
from gin_rummy.evaluation.model import Network, shipped_model
from tests.opponents.games import after_idle_turns
from tests.support.positions import dealt

STOCK = Draw(Source.STOCK)
KNOCKS_WITH_9 = "5C 6C 7C 8D 9D TD 3H 4H 5H 9S"
RAGGED = "KC QD JS TC 9D 8S 7C 6D 4S 2H"


def full_values(match):
    cards = match.hand.stock
    topped = (match.hand._replace(stock=cards[place:] + cards[:place]) for place in range(len(cards)))
    views = [apply(match._replace(hand=hand), STOCK).view() for hand in topped]
    return [evaluation.best.value for evaluation in evaluate_all(views, Stakes.POINTS, OpponentKind.SOUND)]


@pytest.mark.parametrize("cards", [KNOCKS_WITH_9, RAGGED])
@pytest.mark.parametrize("turns", [0, 14, 28])
def test_a_card_on_its_own_has_its_full_value_if_it_tells_nothing_and_every_discard_is_tried(cards, turns, monkeypatch):
    blind = shipped_model()._replace(belief=Network(tuple(map(np.zeros_like, shipped_model().belief.layers))))
    for module in (judgement, stock):
        monkeypatch.setattr(module, "shipped_model", lambda: blind)
    monkeypatch.setattr(stock, "_DISCARDS_TRIED", HELD)
    match = after_idle_turns(dealt(cards), turns)
    alone = [[card] for card in match.hand.stock]
    values = all_draw_values([match.view()] * len(alone), alone)
    assert np.ravel(values) == pytest.approx(full_values(match), abs=0.01)


def test_the_luck_of_each_card_follows_its_full_value():
    quick, full, choose = [], [], opponent("careful")
    for seed in range(6):
        match = new_match(f"stock-{seed}")
        while match.phase in (Phase.DRAW, Phase.DISCARD):
            if match.phase is Phase.DRAW:
                for lucks, values in ((quick, draw_values(match.view(), match.hand.stock)), (full, full_values(match))):
                    lucks.extend(values - np.mean(values))
            match = apply(match, choose(match.view()).move)
    assert np.corrcoef(quick, full)[0, 1] > 0.95


def test_a_card_that_allows_a_knock_does_not_share_the_value_of_one_that_does_not():
    view = Position.set_up("♣9J ♥59TJ ♠A39J", "4C").view
    aces, threes = CardSet("AC AD AH"), CardSet("3C 3D 3H")
    draws = list(aces | "2C 2D 2H" | threes)
    values = dict(zip(draws, draw_values(view, draws), strict=True))
    assert min(map(values.get, aces)) > max(map(values.get, threes)) + 5
