from typing import Annotated

from fastapi import Path, Query

from gin_rummy.api.dependencies import Caller, Services, limited
from gin_rummy.api.documentation import SIGNED_IN, refusals
from gin_rummy.api.limits import Rate
from gin_rummy.api.routers import router_for
from gin_rummy.game.players import Kind
from gin_rummy.opponents.roster import PROFILES
from gin_rummy.play import records, statistics
from gin_rummy.wire.base import OpponentId
from gin_rummy.wire.problems import Code
from gin_rummy.wire.records import Leaderboard, LeaderboardRow, PersonalBests
from gin_rummy.wire.statistics import Statistics

router = router_for("records")


@router.get("/players/me/records", summary="Show your personal bests", responses=refusals(*SIGNED_IN))
async def get_records(services: Services, caller: Caller) -> dict[str, PersonalBests]:
    """Your fastest win and your fewest hands, by opponent id. A win with a hint or an undo doesn't count."""
    bests = await records.personal_bests(services, caller)
    return {opponent: PersonalBests.of(bests.get(opponent)) for opponent in PROFILES}


@router.get(
    "/players/me/stats",
    summary="Show your statistics",
    dependencies=limited(Rate.STATISTICS),
    responses=refusals(*SIGNED_IN, Code.RATE_LIMITED),
)
async def get_statistics(services: Services, caller: Caller) -> dict[str, Statistics]:
    """Your results and points lost, by opponent id. Points lost count the hands that have been analysed."""
    return await statistics.statistics(services, caller)


@router.get(
    "/leaderboards/{opponent}",
    summary="Show the Top 10s",
    responses=refusals(Code.NOT_FOUND, Code.INVALID_REQUEST, Code.UNAVAILABLE),
)
async def get_leaderboard(
    services: Services,
    opponent: Annotated[OpponentId, Path(description="The opponent that was beaten.")],
    kind: Annotated[Kind, Query(description="People and bots have separate boards.")] = Kind.PERSON,
) -> Leaderboard:
    """The best Ranked wins played on this server, by its clock, with one row for a player. Needs no token."""
    boards = await records.top_tens(services, opponent, kind)
    return Leaderboard(**{board.value: list(map(LeaderboardRow.of, rows)) for board, rows in boards.items()})
