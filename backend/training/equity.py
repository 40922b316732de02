"""The chance of winning a match from each score, worked out from how hands end."""

import numpy as np

from gin_rummy.engine.match import WINNING_SCORE
from gin_rummy.evaluation.arrays import Floats, Ints


def match_equity(hand_points: Ints) -> Floats:
    """By own score and other score, for equal players whose hands end as these did. The last of each is a win."""
    sizes = np.bincount(np.minimum(np.abs(hand_points), WINNING_SCORE), minlength=WINNING_SCORE + 1)[1:]
    # Every size gets a little weight, so that no score is ever quite safe.
    chances = (sizes + 0.1) / (sizes + 0.1).sum() / 2
    equity = np.zeros((2 * WINNING_SCORE, 2 * WINNING_SCORE))
    equity[WINNING_SCORE:] = 1
    for own in reversed(range(WINNING_SCORE)):
        for other in reversed(range(WINNING_SCORE)):
            after_win = equity[own + 1 : own + 1 + WINNING_SCORE, other]
            after_loss = equity[own, other + 1 : other + 1 + WINNING_SCORE]
            equity[own, other] = chances @ (after_win + after_loss)
    return equity[: WINNING_SCORE + 1, : WINNING_SCORE + 1].astype(np.float32)
