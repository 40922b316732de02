"""What a win can earn: personal bests, and places in the Top 10s."""

from enum import StrEnum
from typing import NamedTuple


class Board(StrEnum):
    FASTEST = "fastest"
    FEWEST_HANDS = "fewest_hands"


class Win(NamedTuple):
    elapsed_ms: int
    hands: int
    finished_at: int


class Bests(NamedTuple):
    """A player's personal bests against one opponent."""

    fastest_ms: int
    fewest_hands: int


class Standing(NamedTuple):
    rank: int
    player_id: str
    name: str | None
    win: Win


class Gain(NamedTuple):
    improved: bool
    """Whether the win bettered the player's personal best."""
    rank: int | None
    """The place in the Top 10 that this win took."""


Gains = dict[Board, Gain]
NO_GAINS: Gains = dict.fromkeys(Board, Gain(improved=False, rank=None))


def better_of(bests: Bests | None, other: Bests) -> Bests:
    return other if bests is None else Bests(*map(min, bests, other))


def after_win(bests: Bests | None, win: Win) -> tuple[Bests, Gains]:
    """The bests with this win counted, and which of them it improved."""
    better = better_of(bests, Bests(win.elapsed_ms, win.hands))
    improved = (True, True) if bests is None else (new < old for new, old in zip(better, bests, strict=True))
    return better, {board: Gain(flag, None) for board, flag in zip(Board, improved, strict=True)}
