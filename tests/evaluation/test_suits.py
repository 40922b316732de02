"""Renaming the suits changes no value."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gin_rummy import DECK, CardSet, Discard, Draw, Source, apply
from gin_rummy.evaluation import OpponentKind, Stakes, evaluate_all
from tests.support.positions import dealt, positions, tangled_cards


@st.composite
def tangled_positions(draw):
    """Hands in which sets and runs compete, so that layouts tie."""
    cards = draw(tangled_cards(12))
    match = dealt(cards[:10], upcard=cards[10:11], stock=cards[11:])
    return apply(match, Draw(Source.STOCK)) if draw(st.booleans()) else match


def renamed(view, name):
    def played(play):
        move = Discard(name(play.card)) if isinstance(play.move, Discard) else play.move
        return play._replace(move=move, card=name(play.card))

    return view._replace(
        cards=CardSet(map(name, view.cards)),
        discard_pile=tuple(map(name, view.discard_pile)),
        locked_card=name(view.locked_card),
        history=tuple(map(played, view.history)),
    )


def figures(evaluation, name):
    found = {}
    for each in evaluation.after_upcard + [
        each for each in evaluation.candidates if not evaluation.after_upcard or not each.discard
    ]:
        layoffs = each.knock and CardSet(map(name, each.knock.layoff_cards))
        danger = evaluation.danger(each.discard) if each.discard else 0
        found[name(each.discard), each.deadwood, layoffs] = (each.value, each.win_chance, danger, *each.endings)
    return found | {name(card): (chance,) for card, chance in evaluation.beliefs.items()}


@settings(max_examples=300)
@given(st.one_of(positions, tangled_positions()), st.permutations(range(4)), st.sampled_from(OpponentKind))
def test_no_figure_moves_with_the_suits(match, suits, opponent):
    def name(card):
        return card and DECK[13 * suits[card.suit] + card.rank]

    view = match.view()
    before, after = evaluate_all([view, renamed(view, name)], Stakes.MATCH, opponent)
    expected = {move: pytest.approx(each, abs=2e-3) for move, each in figures(before, name).items()}
    assert figures(after, lambda card: card) == expected
