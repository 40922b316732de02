"""The chance of winning a match from each score, worked out from how hands end."""

import numpy as np

from gin_rummy.engine.match import WINNING_SCORE
from gin_rummy.evaluation import profile
from gin_rummy.evaluation.arrays import Floats, Ints
from training.styles import SELF

_SIZES = 2 * WINNING_SCORE + 1


def match_equity(hand_points: Ints) -> Floats:
    """By own score and other score, for a seat whose hands end as these did. The last of each score is a win."""
    counts = np.bincount(np.clip(hand_points, -WINNING_SCORE, WINNING_SCORE) + WINNING_SCORE, minlength=_SIZES)
    # Every size gets a little weight, so that no score is ever quite safe. A canceled hand changes nothing.
    wins, losses = counts[WINNING_SCORE + 1 :] + 0.1, counts[WINNING_SCORE - 1 :: -1] + 0.1
    total = wins.sum() + losses.sum()
    equity = np.zeros((2 * WINNING_SCORE, 2 * WINNING_SCORE))
    equity[WINNING_SCORE:] = 1
    for own in reversed(range(WINNING_SCORE)):
        for other in reversed(range(WINNING_SCORE)):
            after_win = equity[own + 1 : own + 1 + WINNING_SCORE, other]
            after_loss = equity[own, other + 1 : other + 1 + WINNING_SCORE]
            equity[own, other] = (wins @ after_win + losses @ after_loss) / total
    return equity[: WINNING_SCORE + 1, : WINNING_SCORE + 1].astype(np.float32)


def equity_tables(results: Ints) -> Floats:
    """In the order of `EQUITY_TABLES`, from each hand's named opponent, second seat's kind and points."""
    told, kind, points = results.T
    equals = points[kind == SELF]
    named = [points[told == opponent] for opponent in (profile.LEARNER, profile.CAREFUL, profile.MASTER)]
    return np.stack([match_equity(hands) for hands in (np.concatenate([equals, -equals]), *named)])
