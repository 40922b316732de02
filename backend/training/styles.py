"""The company that Master trains in. Each match draws a new style, so Master must read it from the play."""

from typing import Any, TypeAlias

import numpy as np

from gin_rummy.engine.hand import TURN_LIMIT
from gin_rummy.engine.showdown import KNOCK_LIMIT
from gin_rummy.evaluation import profile
from training.compiled import compiled

# Who sits in the second seat. SELF is the model in training, RULED is its play of the cards with a fixed rule for
# knocking, and FROZEN is another model. From SCRIPTED on they use no network: the rest are twins of built-in players,
# of which training meets only Learner and Careful.
SELF, RULED, FROZEN, SCRIPTED, LEARNER, CAREFUL, BASELINE, PATIENT, GIN_ONLY = range(9)
STYLE = np.dtype(
    [
        ("kind", np.int64),
        ("told", np.int64, 2),  # By seat: who its networks are told that they face.
        ("for_points", np.bool_),  # The networks ignore the score.
        ("eager_turns", np.int64),  # It knocks whenever it can through this many of its turns,
        ("late_limit", np.int64),  # and then only with this much deadwood or less.
        ("foresight", np.float64),  # The weight of the deadwood that the next draw would save.
        ("caution", np.float64),  # The weight of a discard's danger.
        ("whim", np.float64),  # The noise in its choice of discard, in points.
        ("low_upcard", np.int64),  # It takes an upcard of up to this many points that doesn't meld.
    ],
    align=True,
)
Style: TypeAlias = Any
"""One `STYLE` record."""

# The share of matches, the kind, and what each seat is told. One told that it faces Master learns to exploit it.
_COMPANY = (
    (0.04, SELF, profile.UNKNOWN, profile.UNKNOWN),
    (0.20, SELF, profile.MASTER, profile.UNKNOWN),
    (0.03, SELF, profile.SOUND, profile.SOUND),
    (0.04, RULED, profile.UNKNOWN, profile.MASTER),
    (0.46, SCRIPTED, profile.UNKNOWN, profile.UNKNOWN),
    (0.09, LEARNER, profile.LEARNER, profile.UNKNOWN),
    (0.14, CAREFUL, profile.CAREFUL, profile.UNKNOWN),
)
# Shares of the scripted players. One that lurks waits for gin on a small count, from the start or after some turns.
_GREEDY, _LURKING = 0.17, 0.6
_LURKERS_EAGER_AT_FIRST = 0.4
_SHARES = np.cumsum([share for share, *_ in _COMPANY[:-1]])
_SEATINGS = np.array([seating for _, *seating in _COMPANY])


def fixed_style(kind: int, told: tuple[int, int] = (profile.UNKNOWN,) * 2, *, for_points: bool = False) -> Style:
    """A style of one kind. If that has a rule for knocking, it is to knock at once."""
    return np.array((kind, told, for_points, TURN_LIMIT, 0, 0, 0, 0.01, 0), STYLE)


@compiled
def draw_style(style: Style, rng: np.random.Generator) -> None:
    seating = _SEATINGS[(rng.random() >= _SHARES).sum()]
    style.kind, style.told[0], style.told[1] = seating[0], seating[1], seating[2]
    style.for_points = style.told[0] != profile.UNKNOWN and rng.random() < (
        0.35 if seating[2] == profile.SOUND else 0.05
    )
    roll = rng.random() if style.kind == SCRIPTED else 1.0
    greedy, lurks = roll < _GREEDY, _GREEDY <= roll < _GREEDY + _LURKING
    style.foresight = 0.0 if greedy else 0.8 + (0.7 if lurks else 3.2) * rng.random() ** 2
    style.caution = 0.0 if greedy or rng.random() < (0.8 if lurks else 0.4) else 1.5 * rng.random()
    style.whim = 3 * rng.random() if not lurks and rng.random() < 0.12 else 0.01
    style.low_upcard = 1 + int(4 * rng.random()) if rng.random() < 0.2 else 0

    always_knocks = not lurks and rng.random() < (0.9 if greedy else 0.35 if style.kind == RULED else 0.15)
    never_eager = rng.random() < (1 - _LURKERS_EAGER_AT_FIRST if lurks else 0.2)
    style.eager_turns = TURN_LIMIT if always_knocks else 0 if never_eager else 2 + int(9 * rng.random())
    style.late_limit = 0 if rng.random() < 0.75 else 1 + int(6 * rng.random())


@compiled
def knock_limit(style: Style, own_turn: int, is_last_turn: bool) -> int:
    """The most deadwood that the style knocks with on its turn, counted from 1."""
    return KNOCK_LIMIT if own_turn <= style.eager_turns or is_last_turn else int(style.late_limit)
