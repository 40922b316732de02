"""Careful looks ahead, remembers, avoids feeding and weighs a knock."""

from gin_rummy import Card, Discard, Draw, Knock, Source, apply
from gin_rummy.opponents.careful import choose
from tests.opponents.games import after_drawing, after_idle_turns
from tests.support.positions import dealt

STOCK, UPCARD = Draw(Source.STOCK), Draw(Source.UPCARD)


def played(match, *moves):
    for move in moves:
        match = apply(match, move)
    return match


def test_it_keeps_a_high_card_with_good_prospects():
    view = after_drawing("AC 2C 3C 4D 5D 6D 8H TH 2H AS", "9C").view()
    assert choose(view).move == Discard(Card("9C"))


def test_it_gives_up_those_prospects_once_the_cards_are_gone():
    match = dealt("AC 2C 3C 4D 5D 6D 8H TH 2H AS", "KC KD 5C 5H 7C 7D 8C 8D 3D 3S", "4S", stock="9H KS 9C")
    move = choose(apply(after_idle_turns(match, 2), STOCK).view()).move
    assert move == Discard(Card("TH"))


def test_it_does_not_feed_a_card_that_you_picked_up():
    def discard_after(your_draw):
        match = dealt("AC 2C 3C 4D 5D 6D 9S 2H 4S KH", "KC 7H 5C 5H 7C 7D 8C 8D 3D 3S", "JD", stock="KD AD AH")
        match = played(match, STOCK, Discard(Card("KD")), your_draw, Discard(Card("7H")), STOCK)
        return choose(match.view())

    assert discard_after(STOCK).move == Discard(Card("KH"))
    wary = discard_after(UPCARD)
    assert wary.move == Discard(Card("9S"))
    assert "you had picked up K♦" in wary.reason.text


def test_it_knocks_early_with_a_count_that_it_would_not_risk_late():
    match = dealt("AC 2C 3C 5D 5H 5S 8H 9H TH 9S")
    assert isinstance(choose(apply(match, STOCK).view()).move, Knock)
    late = choose(apply(after_idle_turns(match, 26), STOCK).view())
    assert (type(late.move), late.reason.code) == (Discard, "plays_on")


def test_it_takes_a_low_upcard_only_for_a_knock_that_it_will_make():
    early = dealt("AC 2C 3C 5D 5H 5S 2H 3S 4D KS", upcard="AS")
    assert choose(early.view()).move == UPCARD
    assert isinstance(choose(apply(early, UPCARD).view()).move, Knock)

    stock = "6C 7C 8C 9C TC JC QC KC 6D 7D 8D 9D TD JD QD KD 6H 7H 8H 9H TH JH QH KH 9S AS"
    late = after_idle_turns(dealt("AC 2C 3C 5D 5H 5S 2H 3S 4D KS", stock=stock), 26)
    assert late.view().upcard is Card("AS")
    assert choose(late.view()).move == STOCK
