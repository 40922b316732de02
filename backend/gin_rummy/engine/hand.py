"""One hand, from the deal to a knock or a cancellation."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from gin_rummy.engine.cards import Card, CardSet
from gin_rummy.engine.errors import InvalidMeld, UpcardReturned, WrongPhase
from gin_rummy.engine.moves import Discard, Draw, Knock, Move, Phase, Play, Seat, Source
from gin_rummy.engine.showdown import Outcome, Showdown, require_held, showdown

HAND_SIZE = 10
# The last two cards of the stock are never drawn.
STOCK_RESERVE = 2
# Two players who only take upcards never run the stock down.
TURN_LIMIT = 200


class HandResult(NamedTuple):
    """How a hand ended. Both seats saw all of it."""

    number: int
    outcome: Outcome
    knocker: Seat | None
    winner: Seat | None
    points: int
    turns: int
    """The turns taken by both seats together."""


class Hand(NamedTuple):
    """A position with every card known. Players are shown a `View` instead."""

    number: int
    cards: tuple[CardSet, CardSet]
    """What each seat holds."""
    stock: tuple[Card, ...]
    """The next card to be drawn comes first."""
    discard_pile: tuple[Card, ...]
    """From the bottom to the upcard."""
    turn: Seat
    phase: Phase = Phase.DRAW
    locked_card: Card | None = None
    """The upcard just taken, which can't be this turn's discard."""
    history: tuple[Play, ...] = ()
    showdown: Showdown | None = None

    @property
    def result(self) -> HandResult | None:
        if self.phase is not Phase.HAND_OVER:
            return None
        turns = len(self.history) // 2
        if self.showdown is None:
            return HandResult(self.number, Outcome.CANCELED, None, None, 0, turns)
        knocker = self.history[-1].seat
        winner = knocker.other if self.showdown.outcome is Outcome.UNDERCUT else knocker
        return HandResult(self.number, self.showdown.outcome, knocker, winner, self.showdown.points, turns)


def deal(deck: Sequence[Card], number: int) -> Hand:
    """Deal ten cards to the first seat, ten to the second, and the upcard. The rest is the stock."""
    upcard = 2 * HAND_SIZE
    return Hand(
        number=number,
        cards=(CardSet(deck[:HAND_SIZE]), CardSet(deck[HAND_SIZE:upcard])),
        stock=tuple(deck[upcard + 1 :]),
        discard_pile=(deck[upcard],),
        turn=Seat.FIRST if number % 2 else Seat.SECOND,
    )


def play(hand: Hand, move: Move) -> Hand:
    """The position after a move by the seat whose turn it is. Raises a kind of `IllegalMove`."""
    if hand.phase is Phase.HAND_OVER:
        raise WrongPhase("This hand is over.")
    if isinstance(move, Draw):
        return _draw(hand, move)
    if isinstance(move, Discard | Knock):
        return _discard(hand, move)
    raise TypeError(f"A move is a Draw, a Discard or a Knock, not {move!r}.")


def _draw(hand: Hand, move: Draw) -> Hand:
    if hand.phase is not Phase.DRAW:
        raise WrongPhase("A card has been drawn already: discard or knock.")
    stock, pile, locked = hand.stock, hand.discard_pile, None
    if move.source is Source.STOCK:
        card, stock = stock[0], stock[1:]
    else:
        card, pile = pile[-1], pile[:-1]
        locked = card
    cards = _holding(hand, hand.cards[hand.turn] | card)
    history = (*hand.history, Play(hand.turn, move, card))
    return Hand(hand.number, cards, stock, pile, hand.turn, Phase.DISCARD, locked, history)


def _discard(hand: Hand, move: Discard | Knock) -> Hand:
    if hand.phase is not Phase.DISCARD:
        raise WrongPhase("Draw a card first, from the stock or the upcard.")
    held = hand.cards[hand.turn]
    melded = [card for meld in move.melds for card in meld] if isinstance(move, Knock) else []
    require_held([move.card, *melded], held)
    if move.card is hand.locked_card:
        raise UpcardReturned(f"{move.card} was just taken from the pile, so it can't be discarded on this turn.")
    if move.card in melded:
        raise InvalidMeld(f"{move.card} is used twice: it can't be both the discard and part of a meld.")

    kept, next_seat = held - move.card, hand.turn.other
    scored = showdown(kept, move.melds, hand.cards[next_seat]) if isinstance(move, Knock) else None
    history = (*hand.history, Play(hand.turn, move, move.card))
    is_over = scored is not None or is_last_turn(len(hand.stock), len(hand.history))
    phase = Phase.HAND_OVER if is_over else Phase.DRAW
    pile = (*hand.discard_pile, move.card)
    return Hand(hand.number, _holding(hand, kept), hand.stock, pile, next_seat, phase, None, history, scored)


def is_last_turn(stock_count: int, moves_played: int) -> bool:
    """Whether a plain discard on the turn under way would cancel the hand."""
    return stock_count <= STOCK_RESERVE or moves_played // 2 + 1 >= TURN_LIMIT


def _holding(hand: Hand, cards: CardSet) -> tuple[CardSet, CardSet]:
    return (cards, hand.cards[1]) if hand.turn is Seat.FIRST else (hand.cards[0], cards)
