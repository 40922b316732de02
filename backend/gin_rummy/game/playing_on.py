"""Playing on from the middle of a finished hand, on its own cards. Nothing is kept, and no match is touched."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gin_rummy.engine.cards import Card, CardSet
from gin_rummy.engine.hand import Hand
from gin_rummy.engine.match import Match, apply, require_live_score
from gin_rummy.engine.moves import Move, Phase, Seat
from gin_rummy.opponents.choice import Reason
from gin_rummy.opponents.roster import opponent

YOU = Seat.FIRST
STAND_IN = "master"


class Deal(NamedTuple):
    own_cards: Sequence[Card]
    opponent_cards: Sequence[Card]
    upcard: Card
    stock: Sequence[Card]
    """The next card to be drawn comes first."""
    you_lead: bool
    hand_number: int


class Continuation(NamedTuple):
    positions: list[Match]
    """The deal, and then the position after each move."""
    reasons: list[Reason | None]
    """One for each move. Only those that the opponent has just chosen have one."""


def play_on(deal: Deal, score: tuple[int, int], moves: Iterable[Move], against: str | None) -> Continuation:
    """Replays both seats' moves, and then plays the opponent's turn if it is due. Master stands in for None.

    Raises `InvalidPosition` for a score that has ended the match, or a kind of `IllegalMove`.
    """
    require_live_score(score)
    cards = (CardSet(deal.own_cards), CardSet(deal.opponent_cards))
    hand = Hand(deal.hand_number, cards, tuple(deal.stock), (deal.upcard,), YOU if deal.you_lead else YOU.other)
    # With no seed, there are no later hands to tell of.
    positions = [Match("", hand, (), score)]
    for move in moves:
        positions.append(apply(positions[-1], move))
    reasons: list[Reason | None] = [None] * (len(positions) - 1)
    while positions[-1].hand.phase is not Phase.HAND_OVER and positions[-1].turn is not YOU:
        move, reason = opponent(against or STAND_IN)(positions[-1].view())
        positions.append(apply(positions[-1], move))
        reasons.append(reason)
    return Continuation(positions, reasons)
