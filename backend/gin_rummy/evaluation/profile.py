"""What the networks are told of the match: who is faced, the score, and how each seat has ended its hands.

Training compiles this module: keep it to the Python that numba takes.
"""

from math import exp, log1p

from gin_rummy.engine.match import WINNING_SCORE
from gin_rummy.engine.showdown import GIN_BONUS, KNOCK_LIMIT
from gin_rummy.evaluation.arrays import Floats
from gin_rummy.evaluation.terms import OpponentKind

UNKNOWN, SOUND, LEARNER, CAREFUL, MASTER, SHARP = range(len(OpponentKind))
"""The members of `OpponentKind` as numbers, in their order."""

# What is counted of a seat's earlier hands. KNOCKED starts its knocks, and REACHED the hands that got so far,
# by the stage of the hand. A seat that loses narrowly to a knock was holding a low hand.
_STAGES = 5
_TURNS_IN_STAGE = 4
HANDS, WENT_GIN, SAT_ON_KNOCK, WAS_UNDERCUT, LASTED, IS_SOUND, KNOCKED = range(7)
REACHED = KNOCKED + _STAGES
LOST_NARROWLY = REACHED + _STAGES - 2
LOST_WIDELY = LOST_NARROWLY + 1
HABITS = LOST_WIDELY + 1
_NARROW_LOSS, _WIDE_LOSS = 6, 15

# A profile is the other seat's habits, and then these.
_NAMED = HABITS
_OWN_HABITS = _NAMED + 3
_SCORES = _OWN_HABITS + 4
PROFILE = _SCORES + 6


def note_habits(habits: Floats, knocked: bool, gin: bool, undercut: bool, points: int, turns: int) -> None:
    """Count what one finished hand showed of how soon a seat knocks. `gin` and `undercut` may be either seat's."""
    habits[HANDS] += 1
    stage = min(max(turns - 3, 0) // _TURNS_IN_STAGE, _STAGES - 1)
    for reached in range(min(stage, _STAGES - 2)):
        habits[REACHED + reached] += 1
    if knocked and not gin:
        habits[KNOCKED + stage] += 1
        habits[WAS_UNDERCUT] += undercut
        return
    habits[LASTED] += stage == _STAGES - 1
    if knocked:
        habits[WENT_GIN] += 1
    elif undercut or (gin and points <= GIN_BONUS + KNOCK_LIMIT):
        habits[SAT_ON_KNOCK] += 1
    elif not gin:
        habits[LOST_NARROWLY] += 0 < points <= _NARROW_LOSS
        habits[LOST_WIDELY] += points >= _WIDE_LOSS


def note_profile(profile: Floats, opponent: int, scores: tuple[int, int], habits: Floats, own_habits: Floats) -> None:
    """Fill in a blank profile, given this seat's score and the other's, and the other's habits and its own."""
    opponent = MASTER if opponent == SHARP else opponent
    profile[IS_SOUND] = log1p(1.0 * (opponent in (SOUND, MASTER)))
    if opponent >= LEARNER:
        profile[_NAMED + opponent - LEARNER] = 1
    # Against anyone else a position means the same whatever the earlier hands, so it can be written as one line.
    if opponent == UNKNOWN:
        for habit in range(HABITS):
            profile[habit] = log1p(habits[habit])
        early = own_habits[KNOCKED] + own_habits[KNOCKED + 1]
        profile[_OWN_HABITS] = log1p(own_habits[HANDS])
        profile[_OWN_HABITS + 1] = log1p(early)
        profile[_OWN_HABITS + 2] = log1p(own_habits[KNOCKED:REACHED].sum() - early)
        profile[_OWN_HABITS + 3] = log1p(own_habits[WENT_GIN] + own_habits[SAT_ON_KNOCK])
    for seat in range(2):
        needed, start = WINNING_SCORE - scores[seat], _SCORES + 3 * seat
        profile[start] = scores[seat] / WINNING_SCORE
        profile[start + 1] = exp(-needed / 8)
        profile[start + 2] = exp(-needed / 25)
