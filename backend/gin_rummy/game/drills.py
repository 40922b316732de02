"""A player's own errors as positions to solve: which are worth it, judging an attempt, and when one comes back."""

from typing import NamedTuple

from gin_rummy import coach
from gin_rummy.engine.cards import CardSet
from gin_rummy.engine.hand import HAND_SIZE, Hand, play
from gin_rummy.engine.moves import Move
from gin_rummy.engine.view import View
from gin_rummy.game.puzzles import is_clear

_MINUTE_MS, _DAY_MS = 60_000, 86_400_000
_LONGEST_WAIT_DAYS = 243
_DAWN_MS = 4 * 60 * _MINUTE_MS
"""A player's day begins at 04:00, so that a drill solved just before midnight isn't back at once."""


class Drill(NamedTuple):
    id: str
    kind: str
    position: str
    """As a line of text."""
    due_at: int
    solves: int = 0
    """How many times running it has been solved when due."""
    answers: str = ""
    """Each `Answer` that solves it, with spaces between."""

    def rescheduled(self, now: int, *, solved: bool, utc_offset_minutes: int | None = None) -> "Drill":
        """A missed drill is due in a minute. A solved one waits a day, and three times as long with each solve.

        Given the player's time zone, the wait is in their own days, and ends as one begins.
        """
        if not solved:
            return self._replace(solves=0, due_at=now + _MINUTE_MS)
        if now < self.due_at and self.solves:
            return self
        since_dawn = 0 if utc_offset_minutes is None else (now + utc_offset_minutes * _MINUTE_MS - _DAWN_MS) % _DAY_MS
        wait = min(3**self.solves, _LONGEST_WAIT_DAYS) * _DAY_MS
        return self._replace(solves=self.solves + 1, due_at=now - since_dawn + wait)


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
    """Tells whether the move was a blunder, or else a mistake in a position with a clear answer."""
    grade = decision.played.grade
    return grade is coach.Grade.BLUNDER or (grade is coach.Grade.MISTAKE and is_clear(decision.options))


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
