"""What the coach says is true of the position."""

import re
from functools import cache

from gin_rummy import Card, CardSet, Discard, Draw, Knock, Source, apply, best_layout, deadwood, is_meld
from gin_rummy.coach.analysis import grade_move
from tests.opponents.games import after_drawing, decisions
from tests.support.positions import dealt

LABEL = r"(?:10|[A2-9JQK])[♣♦♥♠]"
STOCK, UPCARD = Draw(Source.STOCK), Draw(Source.UPCARD)


@cache
def every_option():
    graded = [grade_move(view, choice.move, 0) for view, choice in decisions("master", 32)]
    return [(decision.view, decision.best, option) for decision in graded for option in decision.options]


def saying(pattern):
    """Each option whose sentence matches, with the match."""
    found = [(view, best, option, re.search(pattern, option.reason)) for view, best, option in every_option()]
    found = [each for each in found if each[-1]]
    assert found, pattern
    return found


def cards_in(text):
    return CardSet(re.findall(LABEL, text))


def test_every_option_has_a_sentence():
    for _, _, option in every_option():
        assert re.fullmatch(r"[A-Z\d].{15,}\.", option.reason)


def test_an_error_names_the_better_discard():
    for _, best, option, _ in saying(r"was the card to throw|was safer|^Throwing .* was (better|gin)"):
        assert option.grade.is_error
        assert Card(re.search(LABEL, option.reason)[0]) is best.move.card


def test_deadwood_counts_are_right():
    for view, _, option, said in saying(rf"^Throwing {LABEL} leaves (\d+) deadwood"):
        assert int(said[1]) == deadwood(view.cards - option.move.card)
    for view, best, option, said in saying(r"it leaves (\d+) deadwood, not (\d+)"):
        assert [int(count) for count in said.groups()] == [
            deadwood(view.cards - each.move.card) for each in (best, option)
        ]


def test_a_broken_meld_was_held_and_loses_the_discard():
    for view, _, option, said in saying(r"(?:breaks|out of) the (?:run|set) ([^,]*)"):
        meld = cards_in(said[1])
        assert is_meld(meld)
        assert meld <= view.cards
        assert option.move.card in meld


def test_cards_to_draw_to_are_unseen_and_meld():
    for view, best, _, said in saying(r"a meld if you draw (.*)"):
        kept = view.cards - best.move.card
        for out in cards_in(said[1]):
            assert out in view.unseen_cards
            assert out not in best_layout(min(((kept | out) - card for card in kept), key=deadwood)).deadwood_cards


def test_cards_that_would_give_gin_do():
    for view, best, _, said in saying(r": (.*) would give you gin"):
        kept = view.cards - best.move.card
        for out in cards_in(said[1]):
            assert min(deadwood((kept | out) - card) for card in kept) == 0


def test_cards_that_they_took_are_known():
    for view, _, _, said in saying(r"they took (.*?), and (?:your|the)"):
        assert cards_in(said[1]) <= view.known_cards


def test_an_upcard_said_to_meld_nothing_melds_nothing():
    for view, _, _, _ in saying(r"melds nothing"):
        assert deadwood(view.cards | view.upcard) == deadwood(view.cards) + view.upcard.points


def test_an_upcard_said_to_rob_a_meld_needs_cards_of_one():
    for view, _, _, said in saying(r"makes (.*), but only with cards from (.*)"):
        made, robbed = map(cards_in, said.groups())
        assert is_meld(made)
        assert made - view.cards == CardSet([view.upcard])
        assert robbed in best_layout(view.cards).melds
        assert made & robbed


def test_cards_said_to_go_together_are_held():
    for view, _, _, said in saying(r"goes with your ([^,]*)"):
        assert cards_in(said[1]) <= view.cards


def test_feeding_a_run_is_explained_by_the_cards_that_they_took():
    match = dealt("AC 2C 3C 4S 5S 7H 8H 9H KD 2D", "TS 6C 7D JS 9C AD 3S 5D 6S QC", "KS", "AH 4D QS")
    for move in (STOCK, Discard(Card("7H")), UPCARD, Discard(Card("QC")), STOCK, Discard(Card("8H")), UPCARD):
        match = apply(match, move)
    match = apply(apply(match, Discard(Card("JS"))), STOCK)
    decision = grade_move(match.view(), Discard(Card("9H")), 0)
    assert decision.played.reason.endswith("was safer: they took 7♥ and 8♥, and your 9♥ makes a run with them.")


def test_a_declaration_that_wastes_deadwood_is_told_so():
    view = after_drawing("3C 4C 5C 6C KD KH KS AD 2H 4S", "QC").view()
    decision = grade_move(view, Knock(Card("QC"), map(CardSet, ["KD KH KS", "4C 5C 6C"])), 0)
    assert decision.played.reason.endswith("it counts 7 deadwood, not 10.")
