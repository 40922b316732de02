from gin_rummy.api.dependencies import Caller, Services, limited
from gin_rummy.api.documentation import SIGNED_IN, WITH_BODY, refusals
from gin_rummy.api.limits import Rate
from gin_rummy.api.routers import router_for
from gin_rummy.play import devices, linking
from gin_rummy.settings import BACKUP_DAYS
from gin_rummy.wire.base import moment_of
from gin_rummy.wire.devices import Devices, LinkCode, Merge, MergePreview, RecoveryCode
from gin_rummy.wire.players import Player
from gin_rummy.wire.problems import Code

router = router_for("players", "/players/me")

_OF_A_MERGE = refusals(*SIGNED_IN, *WITH_BODY, Code.NOT_FOUND, Code.CANNOT_MERGE, Code.RATE_LIMITED)
_OF_A_CHANGE = refusals(*SIGNED_IN, Code.RATE_LIMITED)
_LIMITED = limited(Rate.MERGES)


@router.post("/merge", summary="Make two players one", dependencies=_LIMITED, responses=_OF_A_MERGE)
async def merge_players(services: Services, caller: Caller, body: Merge) -> Player:
    """The player has all the matches and the better records of both, and both tokens open it. A repeat is harmless.

    Your name stands, unless you have none. The `id` may be either player's.
    """
    return Player.of(await linking.merge(services, caller, body.token, body.code))


@router.post("/merge-preview", summary="See whom a merge would join", dependencies=_LIMITED, responses=_OF_A_MERGE)
async def preview_merge(services: Services, caller: Caller, body: Merge) -> MergePreview:
    """A merge is for good, so show this first. It changes nothing, and uses no code up."""
    return MergePreview(**(await linking.preview(services, caller, body.token, body.code))._asdict())


@router.post("/link-codes", status_code=201, summary="Make a link code", dependencies=_LIMITED, responses=_OF_A_CHANGE)
async def link_device(services: Services, caller: Caller) -> LinkCode:
    """A short code that another device sends to `merge`, to become you. It is good once, for ten minutes."""
    code, expires_at = await linking.issue_link_code(services, caller)
    return LinkCode(code=code, expires_at=moment_of(expires_at))


@router.post(
    "/recovery-code", status_code=201, summary="Make a recovery code", dependencies=_LIMITED, responses=_OF_A_CHANGE
)
async def renew_recovery(services: Services, caller: Caller) -> RecoveryCode:
    """A code to write down, which `merge` takes any number of times. It cancels the one before."""
    return RecoveryCode(code=await linking.issue_recovery_code(services, caller))


@router.get("/devices", summary="List your devices", responses=refusals(*SIGNED_IN))
async def list_devices(services: Services, caller: Caller) -> Devices:
    """There is one for each token that opens your player."""
    return Devices.of(await devices.listed(services, caller), caller, BACKUP_DAYS)


@router.delete(
    "/devices", status_code=204, summary="Sign out your other devices", dependencies=_LIMITED, responses=_OF_A_CHANGE
)
async def revoke_devices(services: Services, caller: Caller) -> None:
    """Every token and code of yours stops working for good, but for the token that sends this."""
    await devices.sign_out_others(services, caller)
