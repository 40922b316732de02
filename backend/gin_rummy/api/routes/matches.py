from typing import Annotated

from fastapi import Query, Request

from gin_rummy.api.dependencies import Caller, Cursor, Limit, OwnMatch, Services, client_in, limited, unless_hung_up
from gin_rummy.api.documentation import CHANGES_MATCH, OWN_MATCH, SIGNED_IN, WITH_BODY, refusals
from gin_rummy.api.limits import Rate
from gin_rummy.api.routers import router_for
from gin_rummy.game.modes import Mode
from gin_rummy.game.record import begin
from gin_rummy.play import changes, feed, matches
from gin_rummy.play.matches import shown
from gin_rummy.play.waiting import WAIT_SECONDS
from gin_rummy.system import now_ms, random_hex
from gin_rummy.wire.base import moment_of
from gin_rummy.wire.feed import Feed
from gin_rummy.wire.matches import Match, MatchPage
from gin_rummy.wire.players import Opponent, Player
from gin_rummy.wire.problems import Code
from gin_rummy.wire.starting import NewMatch, Restart

router = router_for("matches")

_LISTING = refusals(*SIGNED_IN, Code.INVALID_REQUEST, Code.RATE_LIMITED)


@router.get("/opponents", summary="List the opponents")
async def list_opponents() -> list[Opponent]:
    """Weakest first. Needs no token."""
    return Opponent.every()


@router.post(
    "/matches",
    status_code=201,
    summary="Start a match",
    dependencies=limited(Rate.MATCHES),
    responses=refusals(*OWN_MATCH, *WITH_BODY, Code.QUOTA_REACHED, Code.RATE_LIMITED),
)
async def start_match(services: Services, caller: Caller, body: NewMatch) -> Match:
    """Deals the first hand, which you lead, and starts the clock. Your other matches stay as they are."""
    record = begin(body.opponent, Mode(body.mode), body.number, now_ms(), random_hex, body.preset())
    return shown(await matches.start(services, caller, record))


@router.get("/matches", summary="List your matches", responses=_LISTING)
async def list_matches(services: Services, caller: Caller, cursor: Cursor = None, limit: Limit = 20) -> MatchPage:
    """Live and finished ones against the computer, newest first."""
    return await matches.page(services, caller, cursor, limit, with_friends=False)


@router.get("/players/me/feed", summary="Follow your matches", responses=_LISTING)
async def follow_matches(
    request: Request,
    services: Services,
    caller: Caller,
    cursor: Annotated[
        str | None, Query(pattern="^[0-9]{1,18}(-[0-9]{1,18}){1,2}$", description="That of the last reply.")
    ] = None,
    wait: Annotated[float, Query(ge=0, le=WAIT_SECONDS, description="Seconds to wait for a change.")] = WAIT_SECONDS,
) -> Feed:
    """A long poll for your matches that change, of every kind and on any device. With no cursor, it lists them all.

    Send any short name in a `Gin-Rummy-Client` header, here and with your moves, and those moves won't end the wait.
    """
    place = None if cursor is None else feed.Cursor.read(cursor)
    page = await unless_hung_up(request, feed.read(services, caller, place, wait, client_in(request)))
    return Feed(
        items=page.matches,
        cursor=str(page.cursor),
        more=page.has_more,
        reset=page.is_reset,
        fingerprints=page.fingerprints,
        recovery_fingerprint=page.recovery_fingerprint,
        player=Player.of(page.player),
        now=moment_of(page.now),
    )


@router.post(
    "/matches/{match_id}/restart",
    summary="Restart a match",
    dependencies=limited(Rate.MATCHES),
    responses=refusals(*CHANGES_MATCH, Code.QUOTA_REACHED, Code.RATE_LIMITED),
)
async def restart_match(services: Services, match: OwnMatch, body: Restart = Restart()) -> Match:
    """Abandons the match, unless it is over, and returns a new one of its kind. A number keeps its deals.

    Asking again returns that same new match.
    """
    return shown(await changes.restart(services, match, body.version, body.preset()))
