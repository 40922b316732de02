"""A whole match as data that replays with no opponent code."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from gin_rummy.engine.match import apply, new_match, next_hand
from gin_rummy.engine.moves import Play
from gin_rummy.game import log
from gin_rummy.game.errors import RankedMatch
from gin_rummy.game.log import Step
from gin_rummy.game.modes import Mode
from gin_rummy.game.record import Record
from gin_rummy.opponents.choice import Reason


class Entry(NamedTuple):
    play: Play
    reason: Reason | None


class Transcript(NamedTuple):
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


def export(record: Record, steps: Iterable[Step]) -> Transcript:
    if not record.policy.open_seed and record.finished_at is None:
        raise RankedMatch(
            f"{record.policy.title}'s transcript holds its secret seed, so it comes only once the match has ended."
        )
    return Transcript(
        opponent=record.opponent,
        mode=record.mode,
        number=record.number,
        seed=record.match.seed,
        version=record.version,
        assisted=record.assisted,
        abandoned=record.abandoned,
        started_at=record.started_at,
        finished_at=record.finished_at,
        hands=_entries(record.match.seed, steps),
    )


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
