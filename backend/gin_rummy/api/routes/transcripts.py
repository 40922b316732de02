from typing import Annotated

from fastapi import Query, Response

from gin_rummy.api.bodies import TranscriptRoute
from gin_rummy.api.dependencies import Caller, OwnMatch, Services
from gin_rummy.api.documentation import CHANGES_MATCH, SIGNED_IN, refusals
from gin_rummy.api.routers import router_for
from gin_rummy.play import transcripts
from gin_rummy.play.matches import shown
from gin_rummy.wire.matches import Match
from gin_rummy.wire.problems import Code
from gin_rummy.wire.transcripts import Transcript, Upload

router = router_for("transcripts", "/matches", route_class=TranscriptRoute)


@router.post(
    "/import",
    status_code=201,
    summary="Import a match",
    responses=refusals(*SIGNED_IN, Code.INVALID_TRANSCRIPT, Code.TOO_LARGE, Code.QUOTA_REACHED, Code.RATE_LIMITED),
)
async def import_match(services: Services, caller: Caller, body: Transcript) -> Match:
    """Replays a transcript, checking every move, as a new match of yours. A Ranked one must have ended.

    It keeps its `version`, `started_at` and `assisted`, is marked `imported`, and never reaches a Top 10.
    """
    return shown(await transcripts.import_copy(services, caller, body))


@router.put(
    "/{match_id}/transcript",
    summary="Upload a match",
    response_description="A stored match took the moves, or had them already.",
    responses={
        201: {"model": Match, "description": "A match was created: this one, or a fork of it."},
        **refusals(*CHANGES_MATCH, Code.RANKED_MATCH, Code.INVALID_TRANSCRIPT, Code.QUOTA_REACHED, Code.RATE_LIMITED),
    },
)
async def restore_match(
    response: Response,
    services: Services,
    match: OwnMatch,
    body: Upload,
    version: Annotated[
        int | None, Query(ge=0, le=10**12, description="Change the match only if it is still at this version.")
    ] = None,
) -> Match:
    """Stores a match against the computer under its own id, with both seats' moves replayed and checked.

    An unknown id, of 32 lower-case hex digits, is created. A match of yours takes the moves that it lacks. If it has
    been played on otherwise, the upload becomes a fork with another `id`; with `version`, it is refused instead. A
    repeat changes nothing. Each hand counts once, and a win can set a personal best but never reaches a Top 10.
    A Ranked match must have ended.
    """
    stored, was_created = await transcripts.upload(services, match, body, version)
    response.status_code = 201 if was_created else 200
    return shown(stored)
