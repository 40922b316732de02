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


def hands_ended(before: Record | None, after: Record) -> range:
    """Returns the numbers of the hands that a change has finished, and that count."""
    return range(max(after.counted_hands.start, before.counted_hands.stop if before else 0), after.counted_hands.stop)


def counts_gained(before: Record | None, after: Record, seat: Seat) -> Counts:
    return counts_of(after, seat).minus(counts_of(before, seat) if before else Counts())


def counts_of(record: Record, seat: Seat) -> Counts:
    """Adds up a match. Hands that were imported, or that a fork shares, are left out, so that none counts twice."""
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
