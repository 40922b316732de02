from fastapi import Request

from gin_rummy.api.dependencies import OwnMatch, Services, limited, unless_hung_up
from gin_rummy.api.documentation import CHANGES_MATCH, refusals
from gin_rummy.api.limits import Rate
from gin_rummy.api.routers import router_for
from gin_rummy.game.log import Command
from gin_rummy.play import changes, hints
from gin_rummy.play.matches import shown
from gin_rummy.wire.coach import Hint
from gin_rummy.wire.matches import Match
from gin_rummy.wire.moves import Versioned
from gin_rummy.wire.problems import Code

router = router_for("coach", "/matches/{match_id}")

_ASSISTANCE = (*CHANGES_MATCH, Code.WRONG_PHASE, Code.RANKED_MATCH)


@router.post(
    "/hint",
    summary="Ask for a hint",
    dependencies=limited(Rate.HINTS),
    responses=refusals(*_ASSISTANCE, Code.RATE_LIMITED),
)
async def hint(request: Request, services: Services, match: OwnMatch, body: Versioned = Versioned()) -> Hint:
    """The best few moves, in a Practice or Numbered match. The match becomes `assisted`, and keeps its `version`."""
    return await unless_hung_up(request, hints.hint(services, match, body.version))


@router.post("/undo", summary="Undo your last move", responses=refusals(*_ASSISTANCE))
async def undo(services: Services, match: OwnMatch, body: Versioned = Versioned()) -> Match:
    """Takes back your last move and the opponent's answer, while that hand is in play. Not in a Ranked match.

    The match becomes `assisted`, and its `version` still rises.
    """
    return shown(await changes.submit(services, match, Command.UNDO, body.version))
