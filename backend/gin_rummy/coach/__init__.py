"""The coach: hints, grades and luck, by the chance of winning the match against the opponent really faced."""

from gin_rummy.coach.analysis import MODEL_VERSION, Analysis, Decision, analyse, grade_move
from gin_rummy.coach.examining import Examination, examine
from gin_rummy.coach.grades import POINTS_LOST_SCALE, Grade
from gin_rummy.coach.kinds import KINDS, Kind
from gin_rummy.coach.options import Option, hint, rank
from gin_rummy.coach.position import LONGEST_LINE, Position

__all__ = [
    "KINDS",
    "LONGEST_LINE",
    "MODEL_VERSION",
    "POINTS_LOST_SCALE",
    "Analysis",
    "Decision",
    "Examination",
    "Grade",
    "Kind",
    "Option",
    "Position",
    "analyse",
    "examine",
    "grade_move",
    "hint",
    "rank",
]
