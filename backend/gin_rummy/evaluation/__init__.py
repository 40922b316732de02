"""What every legal move is worth, at a score and against an opponent. Master and the coach both ask here."""

from gin_rummy.evaluation.candidates import Candidate, Evaluation
from gin_rummy.evaluation.endings import Endings
from gin_rummy.evaluation.judgement import AverageDeal, average_deal, evaluate, evaluate_all, win_chance_at
from gin_rummy.evaluation.model import weights_fingerprint
from gin_rummy.evaluation.stock import all_draw_values, draw_values
from gin_rummy.evaluation.terms import OpponentKind, Stakes

__all__ = [
    "AverageDeal",
    "Candidate",
    "Endings",
    "Evaluation",
    "OpponentKind",
    "Stakes",
    "all_draw_values",
    "average_deal",
    "draw_values",
    "evaluate",
    "evaluate_all",
    "weights_fingerprint",
    "win_chance_at",
]
