"""Positions to solve: which ones are worth it, judging an attempt, and when one comes back."""

from functools import lru_cache
from itertools import count
from typing import NamedTuple

from gin_rummy import coach
from gin_rummy.engine.cards import CardSet
from gin_rummy.engine.hand import HAND_SIZE, Hand, play
from gin_rummy.engine.match import apply, new_match
from gin_rummy.engine.moves import Move, Phase
from gin_rummy.engine.view import View
from gin_rummy.opponents.roster import opponent

_MINUTE_MS, _DAY_MS = 60_000, 86_400_000
_LONGEST_WAIT_DAYS = 243
_MOST_ANSWERS = 3
_CLEAR_LOSS = 1.5
_OPENING_MOVES = 8


class Drill(NamedTuple):
    id: str
    kind: str
    position: str
    """As a line of text."""
    due_at: int
    solves: int = 0
    """How many times running it has been solved when due."""

    def rescheduled(self, now: int, *, solved: bool) -> "Drill":
        """A missed drill is due in a minute. A solved one waits a day, and three times as long with each solve."""
        if not solved:
            return self._replace(solves=0, due_at=now + _MINUTE_MS)
        if now < self.due_at and self.solves:
            return self
        return self._replace(solves=self.solves + 1, due_at=now + min(3**self.solves, _LONGEST_WAIT_DAYS) * _DAY_MS)


class Origin(NamedTuple):
    """The hand that a drill was taken from."""

    match_id: str
    opponent: str
    hand_number: int


class DrillOffer(NamedTuple):
    """The drill that an error would make."""

    drill: Drill
    is_worth_starting: bool


def makes_a_drill(decision: coach.Decision) -> bool:
    """Whether the move was a mistake or worse, in a position where few moves are good and no other is nearly so."""
    errors = [option.loss for option in decision.options if option.grade.is_error]
    is_bad = decision.played.grade in (coach.Grade.MISTAKE, coach.Grade.BLUNDER)
    return is_bad and len(decision.options) - len(errors) <= _MOST_ANSWERS and min(errors) >= _CLEAR_LOSS


def attempt(position: coach.Position, move: Move) -> coach.Decision:
    """Grade a move in a position. Raises a kind of `IllegalMove`."""
    play(_any_hand_behind(position.view), move)
    return coach.grade_move(position.view, move, 0, position.opponent)


def _any_hand_behind(view: View) -> Hand:
    """Whether a move is legal doesn't depend on where the unseen cards are."""
    others = [*view.known_cards, *view.unseen_cards]
    cards = (view.cards, CardSet(others[:HAND_SIZE]))
    stock = tuple(others[HAND_SIZE:])
    return Hand(view.hand_number, cards, stock, view.discard_pile, view.seat, view.phase, view.locked_card)


@lru_cache(maxsize=16)
def daily(number: int) -> coach.Decision:
    """A day's position: the first good drill in hands that Learner plays from seeds of that day."""
    deals = count(1)
    while True:
        match = new_match(f"position-{number}-{next(deals)}")
        while match.phase in (Phase.DRAW, Phase.DISCARD):
            view = match.view()
            move = opponent("learner")(view).move
            is_open = view.phase is Phase.DISCARD and len(view.history) > _OPENING_MOVES
            if is_open and makes_a_drill(decision := coach.grade_move(view, move, 0)):
                return decision
            match = apply(match, move)
