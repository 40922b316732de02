"""Master's reasons: the coach's account of its move, in its own voice, and the figures that decided it."""

from gin_rummy.engine.melds import deadwood, meld_with
from gin_rummy.engine.moves import Phase
from gin_rummy.evaluation import Evaluation, OpponentKind, Stakes, evaluate
from gin_rummy.explain.accounts import account_of
from gin_rummy.explain.facts import draws_after, kept_by
from gin_rummy.explain.score import ScoreEffect, same_move
from gin_rummy.explain.wording import OPPONENT, cards_named
from gin_rummy.opponents.choice import Reason

_CLEAR_MARGIN = 1.0


def explain(evaluation: Evaluation) -> Reason:
    text = account_of(evaluation, evaluation.best, OPPONENT, _score_effect(evaluation)).text
    figures = {name: round(float(figure), 4) for name, figure in _figures(evaluation).items()}
    return Reason(text, _code(evaluation), cards_named(text), figures)


def _score_effect(evaluation: Evaluation) -> ScoreEffect | None:
    """Whether the move would be a clear error at 0–0. To save time, only one that gives up points is checked."""
    view, best = evaluation.view, evaluation.best
    if max(each.expected_points for each in evaluation.candidates) - best.expected_points < _CLEAR_MARGIN:
        return None
    at_start = evaluate(view._replace(score=0, other_score=0), Stakes.MATCH, OpponentKind.UNKNOWN)
    if at_start.best.value - same_move(at_start, best).value < _CLEAR_MARGIN:
        return None
    return ScoreEffect(best, same_move(evaluation, at_start.best), "better")


def _code(evaluation: Evaluation) -> str:
    view, best = evaluation.view, evaluation.best
    if best.discard is None:
        return "stock_worth_more"
    if view.phase is Phase.DRAW:
        if meld_with(view.discard_pile[-1], kept_by(view, best)):
            return "upcard_melds"
        return "upcard_lowers" if best.deadwood < deadwood(view.cards) else "upcard_worth_more"
    if best.knock is not None:
        return "gin" if best.is_gin else "knock"
    if view.is_last_turn:
        return "hand_canceled"
    return "knock_declined" if any(each.knock for each in evaluation.candidates) else "best_discard"


def _figures(evaluation: Evaluation) -> dict[str, float]:
    view, (best, second, *_) = evaluation.view, evaluation.candidates
    figures = {
        "win_chance": best.win_chance,
        "expected_points": best.expected_points,
        "deadwood": best.deadwood,
        "margin": best.value - second.value,
    }
    if view.phase is Phase.DRAW or best.discard is None:
        return figures
    if knock := next((each for each in evaluation.candidates if each.knock), None):
        figures |= {"knock_deadwood": knock.deadwood, "undercut_chance": knock.risk}
    if best.knock is None:
        figures |= {"outs": len(draws_after(view, best).gains), "danger": evaluation.danger(best.discard)}
    return figures
