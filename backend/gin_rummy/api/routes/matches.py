from typing import Annotated

from fastapi import APIRouter, Query

from gin_rummy.api.bodies import JsonRoute
from gin_rummy.api.dependencies import Caller, HandNumber, MatchId, Services, limited
from gin_rummy.api.documentation import CHANGES_MATCH, OWN_MATCH, SIGNED_IN, WITH_BODY, refusals
from gin_rummy.api.limits import PAGE_SIZE, Rate
from gin_rummy.api.problems import Code
from gin_rummy.api.schemas.base import OpponentId
from gin_rummy.api.schemas.matches import Match, MatchPage, NewMatch
from gin_rummy.api.schemas.moves import Versioned
from gin_rummy.api.schemas.players import Opponent
from gin_rummy.api.schemas.reviews import Review
from gin_rummy.opponents.roster import PROFILES
from gin_rummy.play import matches, reviews, turns
from gin_rummy.play.changes import Submission

router = APIRouter(tags=["matches"], route_class=JsonRoute)

Cursor = Annotated[str | None, Query(pattern="^[0-9]{1,18}$", description="The `next_cursor` of the page before.")]
Limit = Annotated[int, Query(ge=1, le=PAGE_SIZE, description="The most matches to return.")]


@router.get("/opponents", summary="List the opponents")
async def list_opponents() -> list[Opponent]:
    """Weakest first. Needs no token."""
    return [Opponent(id=OpponentId(id_), name=name, description=about) for id_, name, about in PROFILES.values()]


@router.post(
    "/matches",
    status_code=201,
    summary="Start a match",
    dependencies=limited(Rate.MATCHES),
    responses=refusals(*SIGNED_IN, *WITH_BODY, Code.RATE_LIMITED),
)
async def start_match(services: Services, caller: Caller, body: NewMatch) -> Match:
    """Deals the first hand, which you lead, and starts the clock. Your other matches stay as they are."""
    return Match.of(await matches.start(services, caller, body.opponent.value, body.mode, body.number))


@router.get("/matches", summary="List your matches", responses=refusals(*SIGNED_IN, Code.INVALID_REQUEST))
async def list_matches(services: Services, caller: Caller, cursor: Cursor = None, limit: Limit = 20) -> MatchPage:
    """Live and finished ones, newest first."""
    tables, following = await matches.page(services, caller, None if cursor is None else int(cursor), limit)
    return MatchPage(items=list(map(Match.of, tables)), next_cursor=None if following is None else str(following))


@router.get("/matches/{match_id}", summary="Show a match", responses=refusals(*OWN_MATCH))
async def get_match(services: Services, caller: Caller, match_id: MatchId) -> Match:
    """The match as it stands."""
    return Match.of(await matches.show(services, caller, match_id))


@router.get(
    "/matches/{match_id}/hands/{hand_number}/review",
    summary="Review a hand",
    responses=refusals(*OWN_MATCH, Code.HAND_IN_PLAY),
)
async def review_hand(services: Services, caller: Caller, match_id: MatchId, hand_number: HandNumber) -> Review:
    """Any finished hand: both layouts, the layoffs, the arithmetic, and the opponent's reason for each move."""
    return Review.of(await reviews.review(services, caller, match_id, hand_number))


@router.post(
    "/matches/{match_id}/restart",
    summary="Restart a match",
    dependencies=limited(Rate.MATCHES),
    responses=refusals(*CHANGES_MATCH, Code.RATE_LIMITED),
)
async def restart_match(services: Services, caller: Caller, match_id: MatchId, body: Versioned = Versioned()) -> Match:
    """Abandons the match, unless it is over, and returns a new one of its kind. A number keeps its deals.

    Asking again returns that same new match.
    """
    return Match.of(await turns.restart(services, Submission(caller, match_id, body.version)))
