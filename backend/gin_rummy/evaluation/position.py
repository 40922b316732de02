"""A position as the networks read it: eleven cards, the visible play, and the profile of the match.

Before a draw the upcard counts as the eleventh card, so one appraisal serves both halves of a turn.
Training compiles `read_turns`: keep it to the Python that numba takes.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from gin_rummy.engine.cards import FULL_MASK, RANK_POINTS
from gin_rummy.engine.hand import HandResult
from gin_rummy.engine.moves import Draw, Phase, Seat, Source
from gin_rummy.engine.showdown import Outcome
from gin_rummy.engine.view import View
from gin_rummy.evaluation.arrays import CARDS, NO_CARD, Floats, Ints
from gin_rummy.evaluation.model import shipped_model
from gin_rummy.evaluation.profile import HABITS, PROFILE, note_habits, note_profile
from gin_rummy.evaluation.stakes import PLAIN_STAKES, in_points, stakes_of, win_chances_at
from gin_rummy.evaluation.terms import OpponentKind, Stakes

# What a card can be marked as. SHOWN and KNOWN cards were taken from the pile, by this seat and by the other.
# The other seat declined the PASSED ones and discarded the THROWN ones. THROWN, and the two marks that say LATELY,
# fade turn by turn, and THROWN_ON grows with the turn on which it was.
OWN, SHOWN, PILE, KNOWN, PASSED, THROWN, PASSED_LATELY, TAKEN_LATELY, THROWN_ON = range(9)
MARKS = 9
_FADE = 0.8

# What is counted of the other seat's turns. LAST_THROWN starts the points of its latest discards.
TURNS, TAKEN, FRESH_TAKE, RETURNED, LOW_THROWN, MIDDLE_THROWN, LAST_THROWN = range(7)
_REMEMBERED_DISCARDS = 4
TALLIES = LAST_THROWN + _REMEMBERED_DISCARDS

# The columns of a finished turn.
SEAT, UPCARD, TOOK, DISCARD = range(4)
_TAKE = Draw(Source.UPCARD)


class Positions(NamedTuple):
    """A batch of positions: the first axis of every array."""

    hand: Ints
    """The mask of the eleven cards."""
    upcard: Ints
    """The card that was taken from the pile, or could be. `NO_CARD` after a draw from the stock."""
    known: Ints
    """The mask of the cards that the other seat was seen to take, and still holds."""
    unseen: Ints
    stock_count: Ints
    marks: Floats
    """By card and kind of mark."""
    tallies: Floats
    profile: Floats
    stakes: Floats

    @classmethod
    def blank(cls, count: int) -> Positions:
        return cls(
            hand=np.zeros(count, np.int64),
            upcard=np.full(count, NO_CARD, np.int64),
            known=np.zeros(count, np.int64),
            unseen=np.zeros(count, np.int64),
            stock_count=np.zeros(count, np.int64),
            marks=np.zeros((count, CARDS, MARKS), np.float32),
            tallies=np.zeros((count, TALLIES), np.float32),
            profile=np.zeros((count, PROFILE), np.float32),
            stakes=PLAIN_STAKES[None].repeat(count, axis=0),
        )


def read_turns(positions: Positions, at: int, seat: int, turns: Sequence[Sequence[int]], pile: int) -> None:
    """Fill in what the finished turns say of one position, whose hand and upcard are set."""
    marks, tallies, known = positions.marks[at], positions.tallies[at], 0
    for place, turn in enumerate(turns):
        upcard, discard = turn[UPCARD], turn[DISCARD]
        if turn[SEAT] == seat:
            if turn[TOOK]:
                marks[upcard, SHOWN] = 1
            marks[discard, SHOWN] = 0
        else:
            _read_other_turn(marks, tallies, upcard, turn[TOOK], discard, _FADE ** ((len(turns) - 1 - place) // 2))
            known = (known | turn[TOOK] << upcard) & ~(1 << discard)
    if positions.upcard[at] != NO_CARD:
        marks[positions.upcard[at], SHOWN] = 1
    hand = int(positions.hand[at])
    positions.known[at], positions.unseen[at] = known, FULL_MASK & ~(hand | pile | known)
    for mark, cards in ((OWN, hand), (PILE, pile & ~hand)):
        while cards:
            marks[(cards & -cards).bit_length() - 1, mark] = 1
            cards &= cards - 1


def _read_other_turn(marks: Floats, tallies: Floats, upcard: int, took: int, discard: int, freshness: float) -> None:
    tallies[TURNS] += 1
    tallies[FRESH_TAKE] *= 0.5
    if took:
        marks[upcard, KNOWN], marks[upcard, TAKEN_LATELY] = 1, freshness
        tallies[TAKEN] += 1
        tallies[FRESH_TAKE] += 1
    else:
        marks[upcard, PASSED], marks[upcard, PASSED_LATELY] = 1, freshness
    if marks[discard, KNOWN]:
        marks[discard, KNOWN] = 0
        tallies[RETURNED] += 1
    marks[discard, THROWN], marks[discard, THROWN_ON] = freshness, tallies[TURNS] / 8

    points = RANK_POINTS[discard % 13]
    if points <= 7:
        tallies[LOW_THROWN if points <= 4 else MIDDLE_THROWN] += 1
    for age in range(_REMEMBERED_DISCARDS - 1, 0, -1):
        tallies[LAST_THROWN + age] = tallies[LAST_THROWN + age - 1]
    tallies[LAST_THROWN] = points


def positions_of(views: Sequence[View], stakes: Stakes, opponent: OpponentKind) -> Positions:
    """The positions of seats that are to move."""
    positions = Positions.blank(len(views))
    for at, view in enumerate(views):
        upcard = view.upcard if view.phase is Phase.DRAW else view.locked_card
        positions.hand[at] = view.cards.mask if upcard is None else view.cards.mask | upcard.bit
        positions.upcard[at] = NO_CARD if upcard is None else upcard.index
        positions.stock_count[at] = view.stock_count
        read_turns(positions, at, view.seat, _finished_turns(view), view.pile_cards.mask)
        scores = (view.score, view.other_score) if stakes == Stakes.MATCH else (0, 0)
        positions.profile[at] = _profile(opponent, scores, view.seat, view.results)
        if stakes == Stakes.MATCH:
            positions.stakes[at] = _stakes(opponent, *scores)
    return positions


@lru_cache(maxsize=1024)
def worths_at(opponent: OpponentKind, score: int, other_score: int) -> Floats:
    """Two rows, by `ALL_POINTS` won in the hand: the worth for the match in points, and the chance of winning it."""
    equity, opponents = shipped_model().equity, np.array([opponent.number])
    win_chances = win_chances_at(equity, opponents, np.array([score]), np.array([other_score]))
    return np.concatenate([in_points(win_chances, equity, opponents), win_chances])


@lru_cache(maxsize=1024)
def _stakes(opponent: OpponentKind, score: int, other_score: int) -> Floats:
    return stakes_of(worths_at(opponent, score, other_score)[:1]).ravel()


@lru_cache(maxsize=1024)
def _profile(opponent: OpponentKind, scores: tuple[int, int], seat: Seat, results: tuple[HandResult, ...]) -> Floats:
    habits, profile = np.zeros((len(Seat), HABITS), np.float32), np.zeros(PROFILE, np.float32)
    for result in results:
        gin, undercut = result.outcome is Outcome.GIN, result.outcome is Outcome.UNDERCUT
        for each in Seat:
            note_habits(habits[each], result.knocker == each, gin, undercut, result.points, result.turns)
    note_profile(profile, opponent.number, scores, habits[seat.other], habits[seat])
    return profile


def _finished_turns(view: View) -> list[tuple[int, int, bool, int]]:
    if not view.history:
        return []
    # The first upcard is still at the bottom of the pile, unless the first turn took it.
    upcard = view.history[0].card if view.history[0].move == _TAKE else view.discard_pile[0]
    turns: list[tuple[int, int, bool, int]] = []
    for draw, discard in zip(view.history[::2], view.history[1::2], strict=False):
        assert upcard is not None
        assert discard.card is not None
        turns.append((draw.seat, upcard.index, draw.move == _TAKE, discard.card.index))
        upcard = discard.card
    return turns
