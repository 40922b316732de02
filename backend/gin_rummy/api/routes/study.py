from typing import Annotated, Literal

from fastapi import Path, Query, Request

from gin_rummy import answers
from gin_rummy.api.dependencies import Caller, Limit, MatchId, Services, address_of, limited, unless_hung_up
from gin_rummy.api.documentation import ILLEGAL_MOVE, OWN_MATCH, SIGNED_IN, WITH_BODY, refusals
from gin_rummy.api.limits import Rate
from gin_rummy.api.routers import router_for
from gin_rummy.game.modes import HIGHEST_NUMBER
from gin_rummy.play import analyses, drills, history, lessons, statistics
from gin_rummy.store.history import Filters
from gin_rummy.wire.drills import Attempt, AttemptRequest, DrillAnswer, DrillPage, DrillRequest, Puzzle, PuzzleRequest
from gin_rummy.wire.friends import FRIEND_ID
from gin_rummy.wire.history import HistoryPage, ScoreSheet
from gin_rummy.wire.lessons import Lessons, LessonsRequest
from gin_rummy.wire.level import Level
from gin_rummy.wire.problems import Code
from gin_rummy.wire.weaknesses import CatchUp, Progress, Weaknesses

router = router_for("study")

_WORD = "^[a-z_]{1,40}$"
_LISTING = refusals(*SIGNED_IN, Code.INVALID_REQUEST, Code.RATE_LIMITED)


@router.get(
    "/players/me/history",
    summary="List every match",
    dependencies=limited(Rate.STUDY),
    responses=_LISTING | refusals(Code.NOT_FOUND),
)
async def get_history(
    services: Services,
    caller: Caller,
    cursor: Annotated[
        str | None, Query(pattern="^[0-9]{1,18}-[0-9]{1,18}$", description="The `next_cursor` of the page before.")
    ] = None,
    limit: Limit = 20,
    opponent: Annotated[str | None, Query(pattern=_WORD, description="An opponent's id, or `friend`.")] = None,
    mode: Annotated[str | None, Query(pattern=_WORD, description="A mode, or `friend`.")] = None,
    result: Literal["won", "lost", "live", "abandoned"] | None = None,
    friend: Annotated[str | None, Query(pattern=FRIEND_ID, description="A friend's `id`.")] = None,
) -> HistoryPage:
    """Against the computer and against friends, newest first, each with its score and points lost."""
    return await history.page(services, caller, Filters(opponent, mode, result, friend), cursor, limit)


@router.get(
    "/players/me/history/{match_id}",
    summary="Show a score sheet",
    dependencies=limited(Rate.STUDY),
    responses=refusals(*OWN_MATCH, Code.RATE_LIMITED),
)
async def get_sheet(services: Services, caller: Caller, match_id: MatchId) -> ScoreSheet:
    """A match of either kind, with the errors of each analysed hand and your three worst moves."""
    return await history.score_sheet(services, caller, match_id)


@router.post(
    "/players/me/analyses",
    summary="Analyse waiting hands",
    dependencies=limited(Rate.CATCH_UPS),
    responses=refusals(*OWN_MATCH, *WITH_BODY, Code.RATE_LIMITED),
)
async def catch_up(request: Request, services: Services, caller: Caller, body: CatchUp = CatchUp()) -> Progress:
    """Analyses up to three hands that today's coach hasn't, newest first. They then count in all that is here."""
    return await unless_hung_up(request, analyses.catch_up(services, caller, body.match_id))


@router.get(
    "/players/me/weaknesses",
    summary="Show your weaknesses",
    dependencies=limited(Rate.STUDY),
    responses=refusals(*SIGNED_IN, Code.RATE_LIMITED),
)
async def get_weaknesses(services: Services, caller: Caller) -> Weaknesses:
    """Points lost by kind of error, each with its lesson, and over time."""
    return await statistics.weaknesses(services, caller)


@router.get(
    "/players/me/level",
    summary="Show your level",
    dependencies=limited(Rate.STUDY),
    responses=refusals(*SIGNED_IN, Code.RATE_LIMITED),
)
async def get_level(services: Services, caller: Caller) -> Level:
    """Your chance of beating Careful, from recent unassisted hands and adjusted for the opponents that you faced."""
    return await statistics.level(services, caller)


@router.get("/players/me/drills", summary="List your drills", dependencies=limited(Rate.STUDY), responses=_LISTING)
async def list_drills(
    services: Services,
    caller: Caller,
    kind: Annotated[str | None, Query(pattern=_WORD, description="Only this kind of error.")] = None,
    limit: Limit = 20,
) -> DrillPage:
    """Your own blunders, and your mistakes that have a clear answer, from the hands that have been analysed."""
    return await drills.listed(services, caller, kind, limit)


@router.post(
    "/players/me/drills/{drill_id}/answer",
    summary="Answer a drill",
    dependencies=limited(Rate.HINTS),
    responses=refusals(*OWN_MATCH, *WITH_BODY, *ILLEGAL_MOVE, Code.RATE_LIMITED),
)
async def answer_drill(
    services: Services,
    caller: Caller,
    drill_id: Annotated[str, Path(description="The drill's `id`.")],
    body: DrillRequest,
) -> DrillAnswer:
    """A missed drill is due again in a minute. A solved one waits a day, and three times as long with each solve."""
    return await drills.answer(services, caller, drill_id, body)


@router.get(
    "/players/me/lessons",
    summary="Show your finished lessons",
    dependencies=limited(Rate.STUDY),
    responses=refusals(*SIGNED_IN, Code.RATE_LIMITED),
)
async def get_lessons(services: Services, caller: Caller) -> Lessons:
    """The chapters of the course, and the days' positions, that you have finished on any device."""
    return Lessons.of(await lessons.finished(services, caller))


@router.post(
    "/players/me/lessons",
    summary="Add finished lessons",
    dependencies=limited(Rate.STUDY),
    responses=refusals(*SIGNED_IN, *WITH_BODY, Code.RATE_LIMITED),
)
async def finish_lessons(services: Services, caller: Caller, body: LessonsRequest) -> Lessons:
    """Adds to them and removes nothing, so it is safe to repeat."""
    return Lessons.of(await lessons.finish(services, caller, body.done()))


@router.get(
    "/positions/{number}",
    summary="Show a day's position",
    dependencies=limited(Rate.ANALYSES),
    responses=refusals(Code.NOT_FOUND, Code.RATE_LIMITED, Code.UNAVAILABLE),
)
async def get_position(
    request: Request,
    services: Services,
    number: Annotated[int, Path(ge=1, le=HIGHEST_NUMBER, description="Today's is the days since 2025-12-31.")],
) -> Puzzle:
    """A position to solve, the same for everyone. Send a move to `/tools/attempt`. Needs no token."""
    return await unless_hung_up(request, services.study(address_of(request), answers.daily_position, number))


@router.post(
    "/tools/puzzle",
    summary="Find a position with a given answer",
    dependencies=limited(Rate.ANALYSES),
    responses=refusals(*WITH_BODY, Code.RATE_LIMITED, Code.UNAVAILABLE),
)
async def find_puzzle(request: Request, services: Services, body: PuzzleRequest) -> Puzzle:
    """For mixing in with drills, so that no one answer solves them all. Needs no token."""
    return await unless_hung_up(request, services.study(address_of(request), answers.find_puzzle, body))


@router.post(
    "/tools/attempt",
    summary="Try a move in a position",
    dependencies=limited(Rate.HINTS),
    responses=refusals(*WITH_BODY, *ILLEGAL_MOVE, Code.RATE_LIMITED, Code.UNAVAILABLE),
)
async def attempt_position(request: Request, services: Services, body: AttemptRequest) -> Attempt:
    """Judges a move as a drill does, and keeps nothing. Needs no token."""
    return await unless_hung_up(request, services.think(address_of(request), answers.attempt, body.position, body.move))
