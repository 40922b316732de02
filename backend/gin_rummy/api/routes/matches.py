from gin_rummy.api.dependencies import Caller, Cursor, HandNumber, Limit, Services, WithComputer, limited
from gin_rummy.api.documentation import CHANGES_MATCH, OWN_MATCH, SIGNED_IN, WITH_BODY, refusals
from gin_rummy.api.limits import Rate
from gin_rummy.api.routers import router_for
from gin_rummy.opponents.roster import PROFILES
from gin_rummy.play import changes, matches
from gin_rummy.store.matches import Seated
from gin_rummy.system import now_ms, random_hex
from gin_rummy.wire.matches import Match, MatchPage, NewMatch
from gin_rummy.wire.moves import Versioned
from gin_rummy.wire.players import Opponent
from gin_rummy.wire.problems import Code
from gin_rummy.wire.reviews import Review

router = router_for("matches")


def shown(seated: Seated) -> Match:
    return Match.of(seated.record, seated.seat, now_ms())


@router.get("/opponents", summary="List the opponents")
async def list_opponents() -> list[Opponent]:
    """Weakest first. Needs no token."""
    return Opponent.every()


@router.post(
    "/matches",
    status_code=201,
    summary="Start a match",
    dependencies=limited(Rate.MATCHES),
    responses=refusals(*SIGNED_IN, *WITH_BODY, Code.RATE_LIMITED),
)
async def start_match(services: Services, caller: Caller, body: NewMatch) -> Match:
    """Deals the first hand, which you lead, and starts the clock. Your other matches stay as they are."""
    return shown(await matches.start(services, caller, body.begun(now_ms(), random_hex)))


@router.get(
    "/matches", summary="List your matches", responses=refusals(*SIGNED_IN, Code.INVALID_REQUEST, Code.RATE_LIMITED)
)
async def list_matches(services: Services, caller: Caller, cursor: Cursor = None, limit: Limit = 20) -> MatchPage:
    """Live and finished ones against the computer, newest first."""
    found, following = await matches.page(services, caller, cursor, limit, with_friends=False)
    return MatchPage(items=list(map(shown, found)), next_cursor=following)


@router.get("/matches/{match_id}", summary="Show a match", responses=refusals(*OWN_MATCH))
async def get_match(services: Services, match: WithComputer) -> Match:
    """The match as it stands."""
    return shown(await matches.load(services, match))


@router.get(
    "/matches/{match_id}/hands/{hand_number}/review",
    summary="Review a hand",
    responses=refusals(*OWN_MATCH, Code.HAND_IN_PLAY),
)
async def review_hand(services: Services, match: WithComputer, hand_number: HandNumber) -> Review:
    """Any finished hand: both layouts, the layoffs, the arithmetic, and the opponent's reason for each move."""
    seated = await matches.load(services, match)
    return Review.of(
        await matches.review(services, seated, hand_number), seated.seat, PROFILES[seated.record.opponent].name
    )


@router.post(
    "/matches/{match_id}/restart",
    summary="Restart a match",
    dependencies=limited(Rate.MATCHES),
    responses=refusals(*CHANGES_MATCH, Code.RATE_LIMITED),
)
async def restart_match(services: Services, match: WithComputer, body: Versioned = Versioned()) -> Match:
    """Abandons the match, unless it is over, and returns a new one of its kind. A number keeps its deals.

    Asking again returns that same new match.
    """
    return shown(await changes.restart(services, match, body.version))
