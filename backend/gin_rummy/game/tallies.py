"""What matches add up to."""

from __future__ import annotations

from collections.abc import Iterable
from operator import add, sub
from typing import NamedTuple

from gin_rummy.engine.moves import Seat
from gin_rummy.engine.showdown import Outcome
from gin_rummy.game.record import Record


class Counts(NamedTuple):
    matches_played: int = 0
    matches_won: int = 0
    hands_played: int = 0
    hands_won: int = 0
    gins: int = 0
    gins_against: int = 0
    undercuts: int = 0
    undercuts_against: int = 0

    def plus(self, other: Counts) -> Counts:
        return Counts(*map(add, self, other))

    def minus(self, other: Counts) -> Counts:
        return Counts(*map(sub, self, other))


class Streaks(NamedTuple):
    """Matches won in a row."""

    current_streak: int = 0
    best_streak: int = 0

    def after(self, wins: Iterable[bool]) -> Streaks:
        current, best = self
        for won in wins:
            current = current + 1 if won else 0
            best = max(best, current)
        return Streaks(current, best)


def counts_of(record: Record, seat: Seat) -> Counts:
    """Only what was played here counts, so that importing a match can't count it twice."""
    hands = [record.match.results[number - 1] for number in record.counted_hands]
    ends = [(hand.outcome, hand.winner) for hand in hands]
    is_played = bool(hands) and record.winner is not None
    return Counts(
        matches_played=int(is_played),
        matches_won=int(is_played and record.winner is seat),
        hands_played=len(hands),
        hands_won=sum(hand.winner is seat for hand in hands),
        gins=ends.count((Outcome.GIN, seat)),
        gins_against=ends.count((Outcome.GIN, seat.other)),
        undercuts=ends.count((Outcome.UNDERCUT, seat)),
        undercuts_against=ends.count((Outcome.UNDERCUT, seat.other)),
    )
