"""The mix of styles that Master trains against. Each match draws a new one, so Master must read it from the play."""

from typing import Any, TypeAlias

import numpy as np

from gin_rummy.engine.hand import TURN_LIMIT
from gin_rummy.engine.showdown import KNOCK_LIMIT
from training.compiled import compiled

# Who sits in the second seat. FOR_POINTS is self-play in which both seats ignore the score and each other's habits.
# RULED is Master's play of the cards with a fixed rule for knocking, and SCRIPTED uses no network at all.
FOR_POINTS, SELF, RULED, SCRIPTED = range(4)
STYLE = np.dtype(
    [
        ("kind", np.int64),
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
_KIND_SHARES = np.cumsum([0.14, 0.22, 0.12])


@compiled
def draw_style(style: Style, rng: np.random.Generator) -> None:
    style.kind = np.searchsorted(_KIND_SHARES, rng.random())
    greedy = style.kind == SCRIPTED and rng.random() < 0.35
    style.foresight = 0.0 if greedy else rng.uniform(0.8, 4.0)
    style.caution = 0.0 if greedy or rng.random() < 0.3 else rng.uniform(0.0, 1.5)
    style.whim = rng.uniform(0.0, 3.0) if rng.random() < 0.15 else 0.01
    style.low_upcard = rng.integers(1, 5) if rng.random() < 0.25 else 0

    always_knocks = rng.random() < (0.9 if greedy else 0.25)
    style.eager_turns = TURN_LIMIT if always_knocks else 0 if rng.random() < 0.2 else rng.integers(2, 9)
    style.late_limit = 0 if rng.random() < 0.7 else rng.integers(1, 7)


@compiled
def knock_limit(style: Style, own_turn: int, is_last_turn: bool) -> int:
    """The most deadwood that the style knocks with on its turn, counted from 1."""
    return KNOCK_LIMIT if own_turn <= style.eager_turns or is_last_turn else int(style.late_limit)
