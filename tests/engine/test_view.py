from hypothesis import given
from hypothesis import strategies as st

from gin_rummy import Card, CardSet, Discard, Draw, Knock, Seat, Source, apply
from tests.support.brute_force import arrangements, codes, count, forms_meld
from tests.support.positions import dealt, positions, swap_unseen, tangled_cards


@given(positions, st.sampled_from(Seat), st.randoms())
def test_swapping_unseen_cards_changes_no_view(match, seat, rng):
    assert swap_unseen(match, seat, rng).view(seat) == match.view(seat)


@given(positions, st.sampled_from(Seat))
def test_known_and_unseen_cards_account_for_the_other_hand_and_the_stock(match, seat):
    view, other_hand = match.view(seat), match.hand.cards[seat.other]
    assert view.known_cards <= other_hand
    assert view.known_cards | view.unseen_cards == other_hand | CardSet(match.hand.stock)


def test_a_taken_upcard_is_known_until_it_is_thrown():
    match = apply(dealt("AC 2C 3C 4C 5C 6C 7C 8C 9C TC", upcard="KS"), Draw(Source.UPCARD))
    assert match.view(Seat.SECOND).known_cards == CardSet("KS")
    for move in (Discard(Card("AC")), Draw(Source.STOCK), Discard(Card("JC")), Draw(Source.STOCK), Discard(Card("KS"))):
        match = apply(match, move)
    assert match.view(Seat.SECOND).known_cards == CardSet()


@given(positions)
def test_the_waiting_seat_has_no_moves(match):
    assert match.view(match.turn.other).legal_moves() == []


@given(tangled_cards(11), st.sampled_from(Source))
def test_every_declaration_is_offered(cards, source):
    last = {"upcard" if source is Source.UPCARD else "stock": str(cards[10])}
    view = apply(dealt(str(CardSet(cards[:10])), **last), Draw(source)).view()
    hidden = codes(view.unseen_cards)

    declarations, distinct = set(), set()
    for discard in cards[:10] if source is Source.UPCARD else cards:
        kept = codes(view.cards - discard)
        for melds in arrangements(kept):
            if (left := count(kept.difference(*melds))) <= 10:
                layoffs = {card for card in hidden if left and any(forms_meld(meld | {card}) for meld in melds)}
                declarations.add((discard, melds))
                distinct.add((discard, left, frozenset(layoffs)))

    knocks = [move for move in view.legal_moves() if isinstance(move, Knock)]
    assert {(move.card, frozenset(map(codes, move.melds))) for move in knocks} == declarations
    offered = [(option.discard, option.layout.deadwood, codes(option.layoff_cards)) for option in view.knock_options()]
    assert set(offered) == distinct
    assert [left for _, left, _ in offered] == sorted(left for _, left, _ in distinct)
