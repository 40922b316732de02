from gin_rummy.api.bodies import MoveRoute
from gin_rummy.api.dependencies import Services, WithComputer
from gin_rummy.api.documentation import CHANGES_MATCH, refusals
from gin_rummy.api.routers import router_for
from gin_rummy.api.routes.matches import shown
from gin_rummy.game.log import Command
from gin_rummy.play import changes
from gin_rummy.wire.matches import Match
from gin_rummy.wire.moves import DiscardRequest, DrawRequest, KnockRequest, Versioned
from gin_rummy.wire.problems import Code

router = router_for("moves", "/matches/{match_id}", route_class=MoveRoute)

_ANY_MOVE = (*CHANGES_MATCH, Code.WRONG_PHASE, Code.RATE_LIMITED)
_ANY_DISCARD = (*_ANY_MOVE, Code.CARD_NOT_HELD, Code.UPCARD_RETURNED)


@router.post("/draw", summary="Draw a card", responses=refusals(*_ANY_MOVE))
async def draw(services: Services, match: WithComputer, body: DrawRequest) -> Match:
    """Starts your turn, from the stock or the upcard. An upcard can't be discarded on the turn that takes it."""
    return shown(await changes.submit(services, match, body.move(), body.version))


@router.post("/discard", summary="Discard", responses=refusals(*_ANY_DISCARD))
async def discard(services: Services, match: WithComputer, body: DiscardRequest) -> Match:
    """Ends your turn, and the opponent takes theirs. With two cards left in the stock, it cancels the hand."""
    return shown(await changes.submit(services, match, body.move(), body.version))


@router.post("/knock", summary="Knock", responses=refusals(*_ANY_DISCARD, Code.INVALID_MELD, Code.TOO_MUCH_DEADWOOD))
async def knock(services: Services, match: WithComputer, body: KnockRequest) -> Match:
    """Ends the hand with a discard, and melds that leave 10 deadwood or less. With none left, it is gin.

    Any legal layout is accepted, and the declared one is scored. The checks run in this order: the phase, the
    cards held, the upcard, the melds, the deadwood.
    """
    return shown(await changes.submit(services, match, body.move(), body.version))


@router.post("/next-hand", summary="Deal the next hand", responses=refusals(*_ANY_MOVE))
async def next_hand(services: Services, match: WithComputer, body: Versioned = Versioned()) -> Match:
    """Goes on from `hand_over`. The opponent leads the even hands, so its first turn is then already played."""
    return shown(await changes.submit(services, match, Command.NEXT_HAND, body.version))
