"""The coach: hints, grades and luck, from Master's estimates in plain points."""

from gin_rummy.coach.analysis import MODEL_VERSION, Analysis, Decision, analyse
from gin_rummy.coach.grades import Grade
from gin_rummy.coach.options import Option, hint

__all__ = ["MODEL_VERSION", "Analysis", "Decision", "Grade", "Option", "analyse", "hint"]
