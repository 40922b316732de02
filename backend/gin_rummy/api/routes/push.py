from fastapi import Request

from gin_rummy.api.dependencies import Caller, Services, limited
from gin_rummy.api.documentation import SIGNED_IN, WITH_BODY, refusals
from gin_rummy.api.limits import Rate
from gin_rummy.api.routers import router_for
from gin_rummy.play.push import subscribing
from gin_rummy.wire.problems import Code
from gin_rummy.wire.push import PushKey, Subscription

router = router_for("friends", dependencies=limited(Rate.PUSH))


@router.get("/push", summary="Show the key for Web Push", responses=refusals(Code.RATE_LIMITED, Code.UNAVAILABLE))
async def push_key(services: Services) -> PushKey:
    """It lasts as long as the server's database does. Needs no token."""
    return PushKey(public_key=await subscribing.public_key(services))


@router.put(
    "/players/me/push",
    status_code=204,
    summary="Subscribe to Web Push",
    responses=refusals(*SIGNED_IN, *WITH_BODY, Code.PUSH_OFF, Code.RATE_LIMITED),
)
async def subscribe(request: Request, services: Services, caller: Caller, body: Subscription) -> None:
    """A token has one subscription, and a player the ten that were sent last.

    A message is JSON, with its `kind` (`turn`, `offer`, `result` or `warning`), the id of its `match`, a `title` and a
    `body`.
    """
    await subscribing.subscribe(services, caller, body, request.headers.get("origin", ""))


@router.delete(
    "/players/me/push",
    status_code=204,
    summary="Unsubscribe from Web Push",
    responses=refusals(*SIGNED_IN, Code.RATE_LIMITED),
)
async def unsubscribe(services: Services, caller: Caller) -> None:
    """For this token. Your other devices are still told."""
    await subscribing.unsubscribe(services, caller)
