from fastapi import APIRouter

from gin_rummy.api.bodies import JsonRoute
from gin_rummy.api.dependencies import Caller, HandNumber, MatchId, Services, limited
from gin_rummy.api.documentation import CHANGES_MATCH, OWN_MATCH, refusals
from gin_rummy.api.limits import Rate
from gin_rummy.api.problems import Code
from gin_rummy.api.schemas.coach import Analysis, Hint, MoveOption
from gin_rummy.api.schemas.matches import Match
from gin_rummy.api.schemas.moves import Versioned
from gin_rummy.play import coaching, turns
from gin_rummy.play.changes import Submission

router = APIRouter(prefix="/matches/{match_id}", tags=["coach"], route_class=JsonRoute)

_ASSISTANCE = (*CHANGES_MATCH, Code.WRONG_PHASE, Code.RANKED_MATCH)


@router.post(
    "/hint",
    summary="Ask for a hint",
    dependencies=limited(Rate.HINTS),
    responses=refusals(*_ASSISTANCE, Code.RATE_LIMITED),
)
async def hint(services: Services, caller: Caller, match_id: MatchId, body: Versioned = Versioned()) -> Hint:
    """The best few moves, in a Practice or Numbered match. The match becomes `assisted`, and keeps its `version`."""
    view, options = await coaching.hint(services, Submission(caller, match_id, body.version))
    return Hint(options=[MoveOption.of(view, option) for option in options])


@router.post("/undo", summary="Undo your last move", responses=refusals(*_ASSISTANCE))
async def undo(services: Services, caller: Caller, match_id: MatchId, body: Versioned = Versioned()) -> Match:
    """Takes back your last move and the opponent's answer, while that hand is in play. Not in a Ranked match.

    The match becomes `assisted`, and its `version` still rises.
    """
    return Match.of(await turns.undo(services, Submission(caller, match_id, body.version)))


@router.get(
    "/hands/{hand_number}/analysis",
    summary="Analyse a hand",
    dependencies=limited(Rate.ANALYSES),
    responses=refusals(*OWN_MATCH, Code.HAND_IN_PLAY, Code.RATE_LIMITED),
)
async def analyse_hand(services: Services, caller: Caller, match_id: MatchId, hand_number: HandNumber) -> Analysis:
    """Grades each of your moves in a finished hand, on what you could see then, and measures both sides' luck.

    It works in every mode. The first analysis of a hand adds its accuracy to your statistics.
    """
    return await services.study(Analysis.of, *await coaching.analyse(services, caller, match_id, hand_number))
