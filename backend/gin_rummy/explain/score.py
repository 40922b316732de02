"""What to say when the score, and not the cards alone, settles a choice."""

from typing import NamedTuple

from gin_rummy.engine.match import WINNING_SCORE
from gin_rummy.engine.showdown import GIN_BONUS
from gin_rummy.engine.view import View
from gin_rummy.evaluation import Candidate, Evaluation
from gin_rummy.explain.facts import draws_after, move_in_brief
from gin_rummy.explain.outcomes import average_loss, average_win
from gin_rummy.explain.wording import Voice, counted

_ORDINARY_WIN = 10
"""Most hands are won by this many points or more."""
_CLEAR_LEAD = 15
_NARROW_MARGIN = 2.0
# A smaller difference in a chance, or in an average number of points, explains nothing.
_TELLING_CHANCE, _TELLING_POINTS = 0.005, 0.3


class ScoreEffect(NamedTuple):
    """A preference that holds at the score of the match, and wouldn't at 0–0."""

    favoured: Candidate
    """The move that the score helps."""
    other: Candidate
    verdict_at_start: str
    """What the other move would be at 0–0: "fine" or "better"."""


def same_move(evaluation: Evaluation, candidate: Candidate) -> Candidate:
    """Finds a move in another evaluation of the same cards."""
    return next(each for each in evaluation.candidates if each.move == candidate.move)


class _Merits(NamedTuple):
    """What the favoured move does better than the other."""

    is_surer: bool
    loses_less: bool
    wins_more: bool


def score_note(view: View, effect: ScoreEffect, voice: Voice) -> str:
    """Says what the score changes, and what the verdict would be at 0–0."""
    favoured, other, verdict = effect
    merits = _Merits(
        is_surer=other.risk - favoured.risk >= _TELLING_CHANCE,
        loses_less=average_loss(other) - average_loss(favoured) >= _TELLING_POINTS,
        wins_more=average_win(favoured) - average_win(other) >= _TELLING_POINTS,
    )
    at_start = f"{move_in_brief(other, favoured)} would {voice.verb('be', 'have been')} {verdict}"
    for find in (_near_their_goal, _near_own_goal, _with_a_gap):
        if why := find(view, effect, merits, voice):
            return f"{why[0].upper()}{why[1:]}. At 0–0, {at_start}."
    if verdict == "fine" and favoured.value - other.value < _NARROW_MARGIN:
        return f"This is a narrow call: at 0–0, {at_start}."
    return f"The score {voice.verb('tips', 'tipped')} this: at 0–0, {at_start}."


def _near_their_goal(view: View, effect: ScoreEffect, merits: _Merits, voice: Voice) -> str | None:
    (favoured, other, _), needed = effect, WINNING_SCORE - view.other_score
    safety_first = f"so not losing the hand {voice.verb('comes', 'came')} before points"
    if needed <= _ORDINARY_WIN:
        any_loss = f"{'any' if needed == 1 else 'almost any'} loss would end the match"
        if favoured.deadwood > other.deadwood and not other.knock:
            advice = ": play for melds" if _is_for_melds(view, favoured, other) and not voice.looks_back else ""
            return f"{any_loss}, so a low count {voice.verb('protects', 'protected')} nothing{advice}"
        return f"{any_loss}, {safety_first}" if merits.is_surer else None
    if needed > GIN_BONUS + _ORDINARY_WIN or needed > WINNING_SCORE - view.score:
        return None
    they_need = f"{voice.they} {voice.verb('need', 'needed')} only {needed} points"
    if merits.is_surer:
        return f"{they_need}, {safety_first}"
    return f"{they_need}, so keeping a loss small could save the match" if merits.loses_less else None


def _is_for_melds(view: View, favoured: Candidate, other: Candidate) -> bool:
    """Whether the extra deadwood is there for its draws, and not merely because it is unsafe to throw."""
    more, fewer = draws_after(view, favoured).outs, draws_after(view, other).outs
    return bool(more - fewer) and len(more) >= len(fewer)


def _near_own_goal(view: View, effect: ScoreEffect, merits: _Merits, voice: Voice) -> str | None:
    (favoured, other, _), needed = effect, WINNING_SCORE - view.score
    need, points = f"{voice.i} {voice.verb('need', 'needed')}", counted(needed, "point")
    if needed <= max(_ORDINARY_WIN, average_win(favoured)) and merits.is_surer:
        return f"{need} only {points}, so a sure win {voice.verb('counts', 'counted')} for more than extra points"
    if other.knock and not favoured.knock and average_win(other) < needed <= average_win(favoured):
        return f"{need} {points}, and a knock would probably fall short"
    if needed <= _ORDINARY_WIN and merits.loses_less:
        return f"{need} only {points}, so the main danger {voice.verb('is', 'was')} a heavy loss"
    return None


def _with_a_gap(view: View, _: ScoreEffect, merits: _Merits, voice: Voice) -> str | None:
    lead, counts = view.score - view.other_score, voice.verb("counts", "counted")
    if lead >= _CLEAR_LEAD and (merits.is_surer or merits.loses_less):
        aim = "not losing the hand" if merits.is_surer else "avoiding a heavy loss"
        return f"with {voice.my} lead, {aim} {counts} for more than extra points"
    if lead <= -_CLEAR_LEAD and merits.wins_more:
        return f"this far behind, the chance of a big win {counts} for more than usual"
    return None
