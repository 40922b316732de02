"""How a hand tends to end after a move: how often it is won, and by how much."""

from gin_rummy.evaluation import Candidate
from gin_rummy.evaluation.stakes import RESULTS
from gin_rummy.explain.wording import counted, percent

_WINS, _LOSSES = RESULTS > 0, RESULTS < 0
_WORTH_A_WARNING = 0.05
"""A smaller risk of an undercut goes without saying."""


def chance_to_win(move: Candidate) -> float:
    """The chance of winning the hand."""
    return float(move.forecast @ _WINS)


def average_win(move: Candidate) -> float:
    """The points of the hands that are won. 0 if none is."""
    return float(move.forecast @ (RESULTS * _WINS)) / (chance_to_win(move) or 1)


def average_loss(move: Candidate) -> float:
    """The points of the hands that are lost. 0 if none is."""
    return -float(move.forecast @ (RESULTS * _LOSSES)) / (move.risk or 1)


def knock_or_play_on(knock: Candidate, waiting: Candidate) -> str:
    """Two sentences that set the ends of the two choices side by side."""
    undercut = ", or else be undercut" if knock.risk >= _WORTH_A_WARNING else ""
    by_gin = ", mostly by gin" if 2 * waiting.endings.gin > chance_to_win(waiting) else ""
    return f"A knock would {_how_it_wins(knock)}{undercut}. Playing on would {_how_it_wins(waiting)}{by_gin}."


def _how_it_wins(move: Candidate) -> str:
    """`win 86% of the time, for about 12 points`."""
    return f"win {percent(chance_to_win(move))} of the time, for about {counted(round(average_win(move)), 'point')}"
