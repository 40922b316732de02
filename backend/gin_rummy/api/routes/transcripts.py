from typing import Annotated

from fastapi import Query, Request, Response

from gin_rummy.api.bodies import TranscriptRoute
from gin_rummy.api.dependencies import Caller, Services, WithComputer, unless_hung_up
from gin_rummy.api.documentation import CHANGES_MATCH, OWN_MATCH, SIGNED_IN, refusals
from gin_rummy.api.routers import router_for
from gin_rummy.api.routes.matches import shown
from gin_rummy.play import matches, transcripts
from gin_rummy.wire.matches import Match
from gin_rummy.wire.problems import Code
from gin_rummy.wire.transcripts import Transcript

router = router_for("transcripts", "/matches", route_class=TranscriptRoute)


@router.get(
    "/{match_id}/transcript",
    summary="Export a match",
    responses=refusals(*OWN_MATCH, Code.RANKED_MATCH, Code.RATE_LIMITED),
)
async def export_match(request: Request, services: Services, match: WithComputer) -> Transcript:
    """The seed and every move, with the opponent's reasons. A Ranked match has one only once it has ended."""
    seated = await matches.load(services, match)
    return await unless_hung_up(request, transcripts.export(services, seated, Transcript.of))


@router.post(
    "/import",
    status_code=201,
    summary="Import a match",
    responses=refusals(*SIGNED_IN, Code.INVALID_TRANSCRIPT, Code.TOO_LARGE, Code.RATE_LIMITED),
)
async def import_match(services: Services, caller: Caller, body: Transcript) -> Match:
    """Replays a transcript, checking every move, as a new match of yours. A Ranked one must have ended.

    It keeps its `version`, `started_at` and `assisted`, is marked `imported`, and never reaches a Top 10.
    """
    return shown(await transcripts.import_copy(services, caller, body))


@router.put(
    "/{match_id}/transcript",
    summary="Restore a match",
    response_description="The match was brought up to the transcript, or had it already.",
    responses={
        201: {"model": Match, "description": "The match was created."},
        **refusals(*CHANGES_MATCH, Code.RANKED_MATCH, Code.INVALID_TRANSCRIPT, Code.RATE_LIMITED),
    },
)
async def restore_match(
    response: Response,
    services: Services,
    match: WithComputer,
    body: Transcript,
    version: Annotated[
        int | None, Query(ge=0, le=10**12, description="The last version that this server gave.")
    ] = None,
) -> Match:
    """Stores a Practice or Numbered match under its own id, with both seats' moves replayed and checked.

    An unknown id, of 32 lower-case hex digits, is created. Your own match is brought up to the transcript if it is
    still at `version`, and its seed and finished hands agree. A repeat changes nothing. Its hands count once in your
    statistics, and a win can set a personal best but never reaches a Top 10.
    """
    seated, was_created = await transcripts.restore(services, match, body, version)
    response.status_code = 201 if was_created else 200
    return shown(seated)
