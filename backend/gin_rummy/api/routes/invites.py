from typing import Annotated

from fastapi import Path

from gin_rummy.api.dependencies import Caller, Services, limited
from gin_rummy.api.documentation import OWN_MATCH, WITH_BODY, refusals
from gin_rummy.api.limits import Rate
from gin_rummy.api.routers import router_for
from gin_rummy.play import friends
from gin_rummy.play.matches import shown
from gin_rummy.wire.friends import Invite, InviteRequest
from gin_rummy.wire.limits import SECRET_LENGTH
from gin_rummy.wire.matches import Match
from gin_rummy.wire.problems import Code

router = router_for("friends", "/invites", dependencies=limited(Rate.CODES))

InviteCode = Annotated[str, Path(max_length=SECRET_LENGTH, description="The match's `invite`, in any letter case.")]
_SHOWING = (Code.NOT_FOUND, Code.RATE_LIMITED, Code.UNAVAILABLE)
_ACCEPTING = (*OWN_MATCH, Code.INVITE_TAKEN, Code.RATE_LIMITED)


@router.get("/{code}", summary="Show an invitation", responses=refusals(*_SHOWING))
async def get_invite(services: Services, code: InviteCode) -> Invite:
    """Who invites. It takes no seat, and needs no token. One that was canceled or has lapsed is not found."""
    return Invite.of(*await friends.preview(services, code))


@router.post("/{code}/accept", summary="Accept an invitation", responses=refusals(*_ACCEPTING))
async def accept_invite(services: Services, caller: Caller, code: InviteCode) -> Match:
    """Takes the second seat, and deals. A repeat, or the host, gets the match unchanged."""
    return shown(await friends.accept(services, caller, code))


@router.post("/show", summary="Show an invitation, by a code in the body", responses=refusals(*_SHOWING, *WITH_BODY))
async def show_code(services: Services, body: InviteRequest) -> Invite:
    """The same as `GET /invites/{code}`, but keeps the code out of a proxy's access log."""
    return await get_invite(services, body.code)


@router.post(
    "/accept", summary="Accept an invitation, by a code in the body", responses=refusals(*_ACCEPTING, *WITH_BODY)
)
async def accept_code(services: Services, caller: Caller, body: InviteRequest) -> Match:
    """The same as `POST /invites/{code}/accept`, but keeps the code out of a proxy's access log."""
    return await accept_invite(services, caller, body.code)
