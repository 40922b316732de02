from fastapi import APIRouter

from gin_rummy.api.bodies import JsonRoute
from gin_rummy.api.documentation import WITH_BODY, refusals
from gin_rummy.engine.cards import CardSet
from gin_rummy.engine.melds import best_layout
from gin_rummy.engine.showdown import showdown
from gin_rummy.wire.layouts import Layout, ReviewLayout, layout_fields
from gin_rummy.wire.problems import Code
from gin_rummy.wire.tools import MeldsRequest, Showdown, ShowdownRequest

router = APIRouter(prefix="/tools", tags=["tools"], route_class=JsonRoute)


@router.post("/melds", summary="Find the best melds", responses=refusals(*WITH_BODY))
async def find_melds(body: MeldsRequest) -> Layout:
    """A layout of all the cards with the least deadwood. No discard is assumed."""
    return Layout(**layout_fields(best_layout(CardSet(body.cards))))


@router.post(
    "/showdown",
    summary="Score a knock",
    responses=refusals(*WITH_BODY, Code.CARD_NOT_HELD, Code.INVALID_MELD, Code.TOO_MUCH_DEADWOOD),
)
async def score_showdown(body: ShowdownRequest) -> Showdown:
    """Scores the declared melds against the defender's best melds and layoffs, found together."""
    knocker, defender = CardSet(body.knocker), CardSet(body.defender)
    scored = showdown(knocker, body.melds, defender)
    return Showdown(
        outcome=scored.outcome,
        points=scored.points,
        knocker=ReviewLayout.of(knocker, scored.knocker),
        defender=ReviewLayout.of(defender, scored.defender, scored.layoffs),
    )
