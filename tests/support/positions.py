"""Positions for tests: dealt to order, reached by legal play, or with the hidden cards moved."""

import random

from hypothesis import strategies as st

from gin_rummy import DECK, CardSet, Discard, Draw, Match, Phase, Source, apply, deadwood, new_match, next_hand
from gin_rummy.engine.cards import card_list
from gin_rummy.engine.hand import deal


def dealt(first, second="", upcard="", stock="", score=(0, 0)):
    """A first hand with the given cards. The rest of the deck fills whatever is left open."""
    parts = [card_list(part) for part in (first, second, upcard, stock)]
    spare = (card for card in DECK if not any(card in part for part in parts))
    deck = []
    for part, size in zip(parts, (10, 10, 1, 31), strict=True):
        deck += part + [next(spare) for _ in range(size - len(part))]
    return Match("arranged", deal(deck, 1), score=score)


def plausible_move(view, rng):
    """Mostly a sensible move, so that melds and knocks come up, and sometimes any legal one."""
    if rng.random() < 0.1:
        return rng.choice(view.legal_moves())
    if view.phase is Phase.DRAW:
        melds = deadwood(view.cards | view.upcard) <= deadwood(view.cards)
        return Draw(Source.UPCARD if melds else Source.STOCK)
    knocks = view.knock_options()
    if knocks and rng.random() < 0.5:
        return rng.choice(knocks).move
    options = view.discard_options()
    return Discard(min(options, key=options.get))


def random_position(seed, moves):
    """The position after at most this many moves of one match. A hand is always in play in it."""
    rng = random.Random(seed)
    match = new_match(f"position-{seed}")
    for _ in range(moves):
        following = apply(match, plausible_move(match.view(), rng))
        if following.phase is Phase.MATCH_OVER:
            break
        match = next_hand(following) if following.phase is Phase.HAND_OVER else following
    return match


def swap_unseen(match, seat, rng):
    """The same position to `seat`, with the cards that it hasn't seen shuffled among their places."""
    unseen = list(match.view(seat).unseen_cards)
    swapped = dict(zip(unseen, rng.sample(unseen, len(unseen)), strict=True))
    hand = match.hand
    return match._replace(
        seed="swapped",
        hand=hand._replace(
            cards=tuple(CardSet(swapped.get(card, card) for card in held) for held in hand.cards),
            stock=tuple(swapped[card] for card in hand.stock),
            history=tuple(played._replace(card=swapped.get(played.card, played.card)) for played in hand.history),
        ),
    )


positions = st.builds(random_position, st.integers(0, 2**32), st.integers(0, 120))


@st.composite
def tangled_cards(draw, size):
    """Cards from a few neighbouring ranks, where sets and runs compete. The ranks may wrap from king to ace."""
    lowest, width = draw(st.integers(0, 12)), draw(st.integers(max(3, size // 4 + 1), 8))
    return draw(st.permutations([card for card in DECK if (card.rank - lowest) % 13 < width]))[:size]
