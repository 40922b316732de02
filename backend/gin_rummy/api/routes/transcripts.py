from fastapi import APIRouter

from gin_rummy.api.bodies import TranscriptRoute
from gin_rummy.api.dependencies import Caller, MatchId, Services
from gin_rummy.api.documentation import OWN_MATCH, SIGNED_IN, refusals
from gin_rummy.api.problems import Code
from gin_rummy.api.schemas.matches import Match
from gin_rummy.api.schemas.transcripts import Transcript
from gin_rummy.play import transcripts

router = APIRouter(prefix="/matches", tags=["transcripts"], route_class=TranscriptRoute)


@router.get("/{match_id}/transcript", summary="Export a match", responses=refusals(*OWN_MATCH, Code.RANKED_MATCH))
async def export_match(services: Services, caller: Caller, match_id: MatchId) -> Transcript:
    """The seed and every move, with the opponent's reasons. A Ranked match has one only once it has ended."""
    return await services.study(Transcript.of, await transcripts.export(services, caller, match_id))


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
    return Match.of(await transcripts.restore(services, caller, await services.study(body.parsed)))
