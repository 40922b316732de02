from fastapi import Request

from gin_rummy import answers
from gin_rummy.api.dependencies import Services, address_of, limited, unless_hung_up
from gin_rummy.api.documentation import ILLEGAL_MOVE, WITH_BODY, refusals
from gin_rummy.api.limits import Rate
from gin_rummy.api.routers import router_for
from gin_rummy.wire.layouts import Layout
from gin_rummy.wire.playing_on import PlayedOn, PlayOnRequest
from gin_rummy.wire.problems import Code
from gin_rummy.wire.tools import (
    AnalysisRequest,
    CardList,
    CardsRequest,
    MeldsRequest,
    PositionAnalysis,
    Showdown,
    ShowdownRequest,
)

router = router_for("tools", "/tools")


@router.post("/cards", summary="Read cards from text", responses=refusals(*WITH_BODY))
async def read_cards(body: CardsRequest) -> CardList:
    """The codes of cards written as people write them. Unclear text or a repeated card is refused with the cause."""
    return answers.read_cards(body)


@router.post("/melds", summary="Find the best melds", responses=refusals(*WITH_BODY))
async def find_melds(body: MeldsRequest) -> Layout:
    """A layout of all the cards with the least deadwood. No discard is assumed."""
    return answers.find_melds(body)


@router.post(
    "/showdown",
    summary="Score a knock",
    responses=refusals(*WITH_BODY, Code.CARD_NOT_HELD, Code.INVALID_MELD, Code.TOO_MUCH_DEADWOOD),
)
async def score_showdown(body: ShowdownRequest) -> Showdown:
    """Scores the declared melds against the defender's best melds and layoffs, found together."""
    return answers.score_showdown(body)


@router.post(
    "/analysis",
    summary="Rank the moves of any position",
    dependencies=limited(Rate.HINTS),
    responses=refusals(*WITH_BODY, Code.RATE_LIMITED, Code.UNAVAILABLE),
)
async def analyse_position(request: Request, services: Services, body: AnalysisRequest) -> PositionAnalysis:
    """Every legal move with its chances and a sentence, and what had to be assumed. Needs no token.

    An impossible position or a damaged line is an `invalid_request` whose `detail` names the cause.
    """
    return await unless_hung_up(request, services.think(address_of(request), answers.analyse_position, body))


@router.post(
    "/play-on",
    summary="Play on from any point of a deal",
    dependencies=limited(Rate.HINTS),
    responses=refusals(*WITH_BODY, *ILLEGAL_MOVE, Code.RATE_LIMITED, Code.UNAVAILABLE),
)
async def play_on(request: Request, services: Services, body: PlayOnRequest) -> PlayedOn:
    """Replays the moves on the deal, and plays the opponent's turn if it is due. Keeps nothing, and needs no token.

    Take `deal` from a finished hand's review, and cut its moves off where you want to try something else.
    """
    return await unless_hung_up(request, services.think(address_of(request), answers.play_on, body))
