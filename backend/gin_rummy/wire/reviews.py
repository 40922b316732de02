"""A finished hand, with everything shown."""

from functools import lru_cache
from typing import Self

from pydantic import Field

from gin_rummy.engine.cards import CardSet
from gin_rummy.engine.hand import Hand
from gin_rummy.engine.melds import best_layout
from gin_rummy.engine.moves import Seat
from gin_rummy.game import reviews
from gin_rummy.wire.base import CardCode, Reply, codes
from gin_rummy.wire.layouts import ReviewLayout
from gin_rummy.wire.matches import HandSummary, summary_of
from gin_rummy.wire.moves import ReviewMove


class Deal(Reply):
    """Both opening hands, the first upcard and the stock."""

    you: list[CardCode]
    opponent: list[CardCode]
    upcard: CardCode
    stock: list[CardCode]
    """From the top. Each hand is shuffled apart, so this tells nothing of a later one."""


class Review(HandSummary):
    """A finished hand, with the opponent's cards and reasons."""

    you: ReviewLayout
    opponent: ReviewLayout
    moves: list[ReviewMove]
    deal: Deal
    explanation: str = Field(
        examples=["You knocked with 2 deadwood. Careful had 16. You score the difference: 16 − 2 = 14."]
    )

    @classmethod
    def of(cls, review: reviews.Review, seat: Seat, opponent_name: str) -> Self:
        first, last = review.positions[0].hand, review.positions[-1].hand
        return cls(
            you=layout_in(last, seat),
            opponent=layout_in(last, seat.other),
            moves=[ReviewMove.of(*told, seat) for told in zip(last.history, review.reasons, strict=True)],
            deal=Deal(
                you=codes(first.cards[seat]),
                opponent=codes(first.cards[seat.other]),
                upcard=first.discard_pile[0].code,
                stock=codes(first.stock),
            ),
            explanation=reviews.explanation(last, seat, opponent_name),
            **dict(summary_of(review.result, seat)),
        )


def layout_in(hand: Hand, seat: Seat) -> ReviewLayout:
    """A seat's cards as they were scored or, with no knock, at their least deadwood."""
    cards, scored = hand.cards[seat], hand.showdown
    if scored is None:
        return _at_least_deadwood(cards)
    if hand.history[-1].seat is seat:
        return ReviewLayout.of(cards, scored.knocker)
    return ReviewLayout.of(cards, scored.defender, scored.layoffs)


# A replay shows each hand in several frames.
@lru_cache(maxsize=8)
def _at_least_deadwood(cards: CardSet) -> ReviewLayout:
    return ReviewLayout.of(cards, best_layout(cards))
