"""The course of a hand as one seat saw it: the least that says all that the evaluation reads."""

from typing import NamedTuple

from gin_rummy.engine.cards import DECK, Card, CardSet
from gin_rummy.engine.errors import InvalidPosition, WrongPhase
from gin_rummy.engine.hand import HAND_SIZE, is_last_turn
from gin_rummy.engine.match import require_live_score
from gin_rummy.engine.moves import Discard, Draw, Phase, Play, Seat, Source
from gin_rummy.engine.view import View

STOCK_AND_PILE = len(DECK) - 2 * HAND_SIZE
"""Between turns, the stock and the discard pile always hold this many cards together."""
_YOU, _THEM = Seat.FIRST, Seat.SECOND
_TAKE, _DRAW = Draw(Source.UPCARD), Draw(Source.STOCK)
_PLACES = {_YOU: "your hand", _THEM: "the opponent's hand", None: "the discard pile"}


class Turn(NamedTuple):
    took: bool
    """Whether it began with the upcard."""
    discard: Card


class Course(NamedTuple):
    cards: CardSet
    first_upcard: Card
    turns: list[Turn]
    """The finished ones. They alternate, and the last was the opponent's."""
    source: Source | None
    """Where the seat has drawn from on this turn, if it has."""
    drawn: Card | None
    """The card from the stock, if it is known which that was."""
    score: tuple[int, int]


def course_of(view: View) -> Course:
    if view.turn is not view.seat or view.phase not in (Phase.DRAW, Phase.DISCARD):
        raise WrongPhase("There is no move to make: it isn't this seat's turn in a hand.")
    history = view.history
    # The first upcard is still at the bottom of the pile, unless the first turn took it.
    first_upcard = history[0].card if history and history[0].move == _TAKE else view.discard_pile[0]
    assert first_upcard is not None
    pairs = zip(history[::2], history[1::2], strict=False)
    turns = [Turn(draw.move == _TAKE, discard.card) for draw, discard in pairs if discard.card]
    source = None if view.phase is Phase.DRAW else Source.UPCARD if view.locked_card else Source.STOCK
    drawn = history[-1].card if history and source is Source.STOCK else None
    return Course(view.cards, first_upcard, turns, source, drawn, (view.score, view.other_score))


def view_after(course: Course) -> View:
    """Play the course through, from the first seat's side. Raises `InvalidPosition` if no hand could go so."""
    require_live_score(course.score)
    table = _Table(course.first_upcard)
    seat = leader = _THEM if len(course.turns) % 2 else _YOU
    for turn in course.turns:
        table.discard(seat, turn.discard, table.draw(seat, turn.took))
        seat = seat.other
    locked = None if course.source is None else table.draw(_YOU, course.source is Source.UPCARD, course.drawn)
    table.require_hand(course.cards, HAND_SIZE + (course.source is not None))
    return View(
        seat=_YOU,
        turn=_YOU,
        phase=Phase.DRAW if course.source is None else Phase.DISCARD,
        cards=course.cards,
        discard_pile=tuple(table.pile),
        stock_count=table.stock_count,
        locked_card=locked,
        history=tuple(table.history),
        hand_number=1 if leader is _YOU else 2,
        score=course.score[0],
        other_score=course.score[1],
        results=(),
    )


class _Table:
    """The cards that have been seen, as a hand is played through."""

    def __init__(self, upcard: Card) -> None:
        self.pile = [upcard]
        self.stock_count = STOCK_AND_PILE - 1
        self.history: list[Play] = []
        self.holders: dict[Card, Seat | None] = {upcard: None}

    def draw(self, seat: Seat, takes: bool, drawn: Card | None = None) -> Card | None:
        """Returns the upcard, if it is taken."""
        card = self.pile.pop() if takes else drawn
        if card is not None:
            self._require_free(card, None if takes else seat)
            self.holders[card] = seat
        self.stock_count -= not takes
        self.history.append(Play(seat, _TAKE if takes else _DRAW, card))
        return card if takes else None

    def discard(self, seat: Seat, card: Card, locked: Card | None) -> None:
        self._require_free(card, seat)
        if card is locked:
            raise InvalidPosition(f"{card.label} can't be discarded on the turn that took it.")
        if is_last_turn(self.stock_count, len(self.history)):
            raise InvalidPosition(f"The hand would have been canceled when {card.label} was discarded.")
        self.holders[card] = None
        if list(self.holders.values()).count(seat) > HAND_SIZE:
            raise InvalidPosition(f"There would be more than {HAND_SIZE} cards in {_PLACES[seat]}.")
        self.pile.append(card)
        self.history.append(Play(seat, Discard(card), card))

    def require_hand(self, cards: CardSet, size: int) -> None:
        if len(cards) != size:
            raise InvalidPosition(f"At this point of a turn you hold {size} cards, not {len(cards)}.")
        for card in cards:
            self._require_free(card, _YOU)
        for card, holder in self.holders.items():
            if holder is _YOU and card not in cards:
                raise InvalidPosition(f"You drew {card.label} and never discarded it, but it isn't in your hand.")

    def _require_free(self, card: Card, holder: Seat | None) -> None:
        if self.holders.get(card, holder) is not holder:
            raise InvalidPosition(f"{card.label} can't be in both {_PLACES[holder]} and {_PLACES[self.holders[card]]}.")
