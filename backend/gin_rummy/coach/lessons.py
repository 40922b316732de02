"""What the coach says of a move: the case for a sound one, and for an error its kind and what was better.

A sentence names the score exactly when the move is an error at this score and not at 0–0, or the reverse.
"""

from gin_rummy.coach.grades import grade_of
from gin_rummy.engine.moves import Phase
from gin_rummy.evaluation import Candidate, Evaluation
from gin_rummy.explain.accounts import account_against, account_of
from gin_rummy.explain.facts import move_in_brief
from gin_rummy.explain.score import ScoreEffect, same_move
from gin_rummy.explain.wording import COACH

_DISCARD_KINDS: dict[str | None, str] = {
    "broken_meld": "broken_meld",
    "gin": "lost_outs",
    "knock": "lost_outs",
    "outs": "lost_outs",
    "danger": "unsafe_discard",
    "deadwood": "high_cards",
}


def lesson(evaluation: Evaluation, played: Candidate) -> tuple[str, str]:
    """The kind of an error, and its sentence."""
    best, at_start = evaluation.best, evaluation.at_start
    effect = ScoreEffect(best, played, "fine") if at_start and not _is_error_in(at_start, played) else None
    text, factor = account_against(evaluation, best, played, COACH, effect)
    if best.is_gin:
        return "missed_gin", text
    if evaluation.view.phase is Phase.DRAW:
        return ("missed_upcard" if played.discard is None else "needless_upcard"), text
    if best.knock is not None:
        return ("missed_knock" if played.knock is None else "poor_declaration"), text
    if played.knock is not None:
        return "hasty_knock", text
    return _DISCARD_KINDS.get(factor, "judgement"), text


def merit(evaluation: Evaluation, sound: Candidate) -> str:
    """The sentence for a move that is no error."""
    best, at_start, effect = evaluation.best, evaluation.at_start, None
    if at_start and _is_error_in(at_start, sound):
        effect = ScoreEffect(sound, same_move(evaluation, at_start.best), "better")
    text = account_of(evaluation, sound, COACH, effect).text
    return text if sound is best else f"Nearly as good as {move_in_brief(best, sound)}. {text}"


def _is_error_in(evaluation: Evaluation, candidate: Candidate) -> bool:
    best, move = evaluation.best, same_move(evaluation, candidate)
    return (best.is_gin and not move.is_gin) or grade_of(round(best.value - move.value, 2)).is_error
