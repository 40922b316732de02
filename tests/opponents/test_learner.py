"""Learner misses things, but is never absurd."""

from collections import Counter

from hypothesis import given

from gin_rummy import Card, Discard, Draw, Knock, Phase, Source, apply, best_layout, deadwood
from gin_rummy.opponents.learner import choose
from tests.opponents.games import after_drawing, decisions
from tests.support.positions import dealt, positions


def assert_not_absurd(view, move):
    if view.phase is Phase.DRAW:
        assert_sensible_draw(view, move)
        return
    options = view.discard_options()
    assert isinstance(move, Knock) == (min(options.values()) <= 10)
    if isinstance(move, Knock):
        assert options[move.card] == min(options.values())
    else:
        assert options[move.card] == deadwood(view.cards) - move.card.points, "it broke up a meld"
        assert move.card.points >= min(3, deadwood(view.cards) - min(options.values())), "it threw an ace or a two"


def assert_sensible_draw(view, move):
    upcard, eleven = view.upcard, view.cards | view.upcard
    melds = deadwood(eleven) < deadwood(view.cards) + upcard.points
    if move.source is Source.UPCARD:
        loose = best_layout(view.cards).deadwood_cards
        near = any(card.rank == upcard.rank or abs(card.index - upcard.index) == 1 for card in loose)
        assert melds or near or upcard not in best_layout(eleven).deadwood_cards, "it took a useless card"
    elif deadwood(eleven) <= deadwood(view.cards):
        after = min(deadwood(eleven - card) for card in view.cards)
        assert after > 10 or after >= deadwood(view.cards), "it missed a meld that let it knock"


def test_it_is_never_absurd_in_its_own_games():
    for view, choice in decisions("learner", 120):
        assert_not_absurd(view, choice.move)


@given(positions)
def test_it_is_never_absurd_in_any_position(match):
    assert_not_absurd(match.view(), choose(match.view()).move)


def test_it_overlooks_some_melds_but_sees_most():
    codes = Counter(choice.reason.code for _, choice in decisions("learner", 120))
    assert 0 < codes["upcard_overlooked"] < codes["upcard_melds"] / 2


def test_it_clings_to_a_high_pair():
    view = after_drawing("AC 2C 3C 4D 5D 6D KH KS 2H AS", "8S").view()
    assert choose(view).move == Discard(Card("8S"))


def test_it_keeps_a_card_that_it_took_for_a_pair():
    match = dealt("AC 2C 3C 4D 5D 6D KH 8S 2H AS", upcard="KS")
    assert choose(match.view()).move == Draw(Source.UPCARD)
    assert choose(apply(match, Draw(Source.UPCARD)).view()).move == Discard(Card("8S"))


def test_it_pays_no_attention_to_the_pile():
    for view, choice in decisions("learner", 120)[:200]:
        assert choose(view._replace(discard_pile=view.discard_pile[-1:])) == choice
