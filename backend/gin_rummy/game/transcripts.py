"""A whole match as data that replays with no opponent code."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from gin_rummy.engine.match import apply, new_match, next_hand
from gin_rummy.engine.moves import Play, Seat
from gin_rummy.game import log
from gin_rummy.game.errors import RankedMatch
from gin_rummy.game.log import Step
from gin_rummy.game.modes import Mode
from gin_rummy.game.record import Forfeit, Record
from gin_rummy.opponents.choice import Reason


class Entry(NamedTuple):
    play: Play
    reason: Reason | None


class Transcript(NamedTuple):
    """A match's seed and moves. A field that `Record` has too means the same there, and is copied by its name."""

    opponent: str
    mode: Mode
    number: int | None
    seed: str
    version: int
    assisted: bool
    abandoned: bool
    started_at: int
    finished_at: int | None
    hands: list[list[Entry]]
    winner: Seat | None = None
    forfeit: Forfeit | None = None
    undone: str = ""
    fork_of: str | None = None
    imported_hands: int | None = None


RECORD_FIELDS = [name for name in Transcript._fields if name in Record._fields]


def export(record: Record, steps: Iterable[Step]) -> Transcript:
    if not record.policy.open_seed and record.finished_at is None:
        raise RankedMatch(
            f"{record.policy.title}'s transcript holds its secret seed, so it comes only once the match has ended."
        )
    shared = {name: getattr(record, name) for name in RECORD_FIELDS}
    return Transcript(seed=record.match.seed, hands=_entries(record.match.seed, steps), **shared)


def _entries(seed: str, steps: Iterable[Step]) -> list[list[Entry]]:
    match = new_match(seed)
    hands: list[list[Entry]] = [[]]
    for number, hand_steps in groupby(steps, key=lambda step: step.hand_number):
        if number > match.hand.number:
            match = next_hand(match)
            hands.append([])
        for move, reason in log.moves_of(hand_steps):
            match = apply(match, move)
            hands[-1].append(Entry(match.hand.history[-1], reason))
    return hands
