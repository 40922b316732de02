"""What to say when the score, and not the cards, settles a choice."""

from gin_rummy.engine.match import WINNING_SCORE
from gin_rummy.engine.showdown import GIN_BONUS
from gin_rummy.engine.view import View
from gin_rummy.evaluation import Candidate
from gin_rummy.explain.wording import Voice

_SWAY = 0.5
"""How many of the hand's points a move must give up for the match before that is worth a word."""
_ANY_LOSS_ENDS_IT = 90


def gives_up_points(chosen: Candidate, other: Candidate) -> bool:
    return chosen.value > other.value and other.expected_points - chosen.expected_points > _SWAY


def score_note(view: View, chosen: Candidate, other: Candidate, voice: Voice) -> str:
    """A sentence to add, with its leading space. Empty unless the other move is the better one for points alone."""
    if not gives_up_points(chosen, other):
        return ""
    counts = voice.verb("counts", "counted")
    if view.other_score >= _ANY_LOSS_ENDS_IT and chosen.deadwood > other.deadwood:
        costs = voice.verb("costs", "cost")
        return f" At this score even a small loss could end the match, so extra deadwood {costs} little."
    if chosen.risk >= other.risk:
        return f" The score {voice.verb('decides', 'decided')} this: for points alone it would go the other way."
    if view.other_score + GIN_BONUS >= WINNING_SCORE:
        return f" At this score, not losing the hand {counts} for more than extra points."
    return f" At this score, a surer hand {counts} for more than extra points."
