"""For each reason code of Learner and Careful, a check of its cards and figures by plain search."""

import re
from itertools import combinations
from typing import NamedTuple

import pytest

from gin_rummy import (
    Card,
    CardSet,
    Discard,
    Draw,
    Knock,
    Source,
    View,
    best_layout,
    deadwood,
    is_meld,
)
from gin_rummy.opponents.careful.judgement import ACCEPTED_RISK
from gin_rummy.opponents.inference import remember
from tests.explain.claims import assert_are
from tests.support.brute_force import codes

CHECKS = {}
STOCK, UPCARD = Draw(Source.STOCK), Draw(Source.UPCARD)


class Case(NamedTuple):
    view: View
    move: object
    text: str
    cards: tuple[Card, ...]
    figures: dict

    @property
    def numbers(self):
        """The numbers in the sentence, apart from those in the names of cards."""
        return [int(number) for number in re.findall(r"\d+(?![\d♣♦♥♠])", self.text)]

    @property
    def kept(self):
        return self.view.cards - self.move.card

    @property
    def loose(self):
        return best_layout(self.view.cards).deadwood_cards


def check(function):
    CHECKS[function.__name__] = function
    return function


def least_after_discard(cards, locked=None):
    return min(deadwood(cards - card) for card in cards if card is not locked)


def pairs_melding(card, cards):
    near = [other for other in cards - card if other.rank == card.rank or other.suit == card.suit]
    return [CardSet(pair) for pair in combinations(near, 2) if is_meld(CardSet(pair) | card)]


def outs(cards, unseen):
    """The draws that do more than replace a higher card."""
    nine = least_after_discard(cards)
    return CardSet(
        draw for draw in unseen if least_after_discard(cards | draw) < min(deadwood(cards), nine + draw.points)
    )


def expected_deadwood(cards, unseen):
    return sum(least_after_discard(cards | draw) for draw in unseen) / len(unseen)


def partners(card, cards):
    return CardSet(
        other
        for other in cards - card
        if other.rank == card.rank or (other.suit == card.suit and abs(other.rank - card.rank) == 1)
    )


def could_be_yours(view):
    return ~view.cards - CardSet(view.discard_pile)


def pairs_within_a_draw(card, view):
    return [pair for pair in pairs_melding(card, view.cards | view.unseen_cards) if pair & view.cards]


def assert_upcard_gain(case):
    view = case.view
    before, after = deadwood(view.cards), least_after_discard(view.cards | view.upcard, view.upcard)
    assert (case.move, case.cards[0]) == (UPCARD, view.upcard)
    assert case.figures == {"deadwood": before, "deadwood_after": after}
    assert case.numbers == ([before, after] if after else [])
    assert ("gin" in case.text) == (after == 0)
    assert ("knock" in case.text) == (0 < after <= 10 < before)
    assert after < before or after == 0


def assert_meld_with_upcard(case):
    meld = CardSet(case.cards)
    assert is_meld(meld)
    assert meld - case.view.cards == CardSet([case.view.upcard])
    assert ("the set" if len({card.rank for card in meld}) == 1 else "the run") in case.text


def assert_discard_figures(case):
    card, figures = case.cards[0], case.figures
    assert case.move == Discard(card)
    assert (figures["points"], figures["deadwood"]) == (card.points, deadwood(case.kept))
    if "feed_chance" in figures:
        assert figures["expected_deadwood"] == pytest.approx(expected_deadwood(case.kept, case.view.unseen_cards))
        assert_feed_chance(card, figures["feed_chance"], case.view)


def assert_feed_chance(card, chance, view):
    assert (chance == 0) == (not pairs_melding(card, could_be_yours(view)))
    assert (chance == 1) == bool(pairs_melding(card, view.known_cards))
    assert chance == pytest.approx(remember(view).meld_chance(card), abs=0.05)


def assert_lightest_discard(case):
    assert_discard_figures(case)
    assert deadwood(case.kept) == least_after_discard(case.view.cards, case.view.locked_card)
    assert case.numbers == [case.move.card.points]


def declared_deadwood(case):
    assert isinstance(case.move, Knock)
    assert case.cards == (case.move.card,)
    return (case.kept - CardSet(card for meld in case.move.melds for card in meld)).points


def assert_knock_figures(case):
    view, figures = case.view, case.figures
    turns = sum(played.seat != view.seat and isinstance(played.move, Discard) for played in view.history)
    declarations = {(option.layout.deadwood, len(option.layoff_cards)) for option in view.knock_options()}
    assert case.cards[0] is case.move.card
    assert CardSet(case.cards[1:]) == (CardSet() if isinstance(case.move, Knock) else view.known_cards)
    assert (figures["knock_deadwood"], figures["layoff_cards"]) in declarations
    assert (figures["your_turns"], figures["your_pickups"]) == (turns, len(view.known_cards))
    assert figures["undercut_chance"] == min(remember(view).undercut_chance(*option) for option in declarations)
    assert isinstance(case.move, Knock) == (figures["undercut_chance"] <= ACCEPTED_RISK)
    risk = min(max(round(100 * figures["undercut_chance"]), 1), 99)
    assert case.numbers == [figures["knock_deadwood"], risk]
    assert "little time" not in case.text or turns <= 6


@check
def upcard_melds(case):
    assert_upcard_gain(case)
    assert_meld_with_upcard(case)


@check
def upcard_to_knock(case):
    assert_upcard_gain(case)
    assert "knock" in case.text


@check
def upcard_overlooked(case):
    assert case.move == STOCK
    assert_meld_with_upcard(case)


@check
def upcard_partners(case):
    assert (case.move, case.cards[0]) == (UPCARD, case.view.upcard)
    assert CardSet(case.cards[1:]) == partners(case.view.upcard, case.loose) != CardSet()


@check
def upcard_no_meld(case):
    assert (case.move, case.cards[0]) == (STOCK, case.view.upcard)
    assert not pairs_melding(case.view.upcard, case.view.cards)


@check
def upcard_no_gain(case):
    upcard = case.view.upcard
    assert (case.move, case.cards, case.figures) == (STOCK, (upcard,), {"deadwood": deadwood(case.view.cards)})
    assert pairs_melding(upcard, case.view.cards)
    assert not pairs_melding(upcard, case.loose)
    assert not any(is_meld(meld | upcard) for meld in best_layout(case.view.cards).melds)


@check
def stock_for_outs(case):
    upcard_no_meld(case)
    unseen = case.view.unseen_cards
    hoped_for = outs(case.view.cards, unseen)
    assert case.figures == {"outs": len(hoped_for), "unseen": len(unseen)}
    assert_are(case.text.partition("hoping for ")[2], codes(hoped_for))


@check
def gin(case):
    assert declared_deadwood(case) == case.figures["deadwood"] == 0


@check
def knock_at_once(case):
    assert case.numbers == [declared_deadwood(case)] == [case.figures["deadwood"]]


@check
def stray_card(case):
    assert_discard_figures(case)
    assert case.move.card in case.loose
    assert not partners(case.move.card, case.loose)
    assert case.numbers == [case.move.card.points]


@check
def highest_loose(case):
    assert_discard_figures(case)
    assert case.move.card in case.loose
    assert case.numbers == [max(card.points for card in case.loose if card is not case.view.locked_card)]


@check
def keeps_pair(case):
    assert_discard_figures(case)
    thrown, kept, *named = case.cards
    assert kept in case.loose
    assert kept.points > thrown.points
    assert CardSet(named) == partners(kept, case.loose) != CardSet()


@check
def knock(case):
    assert_knock_figures(case)
    assert declared_deadwood(case) == case.figures["knock_deadwood"]


@check
def knock_last_turn(case):
    assert_knock_figures(case)
    assert declared_deadwood(case) == case.figures["knock_deadwood"]
    assert case.view.is_last_turn


@check
def plays_on(case):
    assert_knock_figures(case)
    assert not case.view.is_last_turn


@check
def lets_cancel(case):
    assert_knock_figures(case)
    assert case.view.is_last_turn


@check
def cannot_knock(case):
    least = least_after_discard(case.view.cards, case.view.locked_card)
    assert case.view.is_last_turn
    assert case.move == Discard(*case.cards)
    assert case.numbers == [case.figures["least_deadwood"]] == [least]
    assert least > 10


@check
def safer_discard(case):
    assert_discard_figures(case)
    view, (_, feared, *pickups) = case.view, case.cards
    chances = [case.figures["other_feed_chance"], case.figures["feed_chance"]]
    assert feared in case.kept
    assert_feed_chance(feared, chances[0], view)
    assert chances[0] > chances[1]
    assert case.numbers == [round(100 * chance) for chance in chances if chance and chances[0] < 1]
    assert expected_deadwood(view.cards - feared, view.unseen_cards) < case.figures["expected_deadwood"] + 1e-9
    for pickup in pickups:
        assert pickup in view.known_cards
        assert any(pickup in pair for pair in pairs_melding(feared, could_be_yours(view)))


def assert_worth_more_deadwood(case):
    assert_discard_figures(case)
    unseen, (_, held, *hoped_for) = case.view.unseen_cards, case.cards
    otherwise = case.view.cards - held
    assert held in case.kept
    assert case.numbers == [case.figures["extra_deadwood"]] == [deadwood(case.kept) - deadwood(otherwise)]
    assert case.figures["expected_deadwood"] < expected_deadwood(otherwise, unseen) + 1e-9
    assert CardSet(hoped_for) == outs(case.kept, unseen) - outs(otherwise, unseen)


@check
def keeps_outs(case):
    assert_worth_more_deadwood(case)
    assert case.cards[2:]


@check
def keeps_gains(case):
    assert_worth_more_deadwood(case)
    assert not case.cards[2:]


@check
def spare_from_meld(case):
    assert_discard_figures(case)
    assert deadwood(case.kept) > deadwood(case.view.cards) - case.move.card.points
    assert case.numbers == [deadwood(case.kept)] == [least_after_discard(case.view.cards, case.view.locked_card)]


@check
def not_worth_waiting(case):
    assert_lightest_discard(case)
    card, *hoped_for = case.cards
    assert hoped_for
    for draw in hoped_for:
        assert draw in case.view.unseen_cards
        assert card not in best_layout(case.view.cards | draw).deadwood_cards


@check
def melds_come_first(case):
    assert_lightest_discard(case)
    pairs = pairs_within_a_draw(case.move.card, case.view)
    assert pairs
    # Whichever card came, melding this one as well would save nothing.
    for draw in case.view.unseen_cards:
        assert deadwood(case.view.cards | draw) == deadwood(case.kept | draw) + case.move.card.points


@check
def dead_card(case):
    assert_lightest_discard(case)
    card, *gone = case.cards
    assert not pairs_within_a_draw(card, case.view)
    assert case.figures["feed_chance"] <= 0.1
    assert gone
    for other in gone:
        assert other in case.view.discard_pile
        assert any(other in pair for pair in pairs_melding(card, ~CardSet()))


@check
def no_prospects(case):
    assert_lightest_discard(case)
    assert not pairs_within_a_draw(case.move.card, case.view)
