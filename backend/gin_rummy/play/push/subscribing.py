"""A device's asking to be told, and to be told no more."""

import asyncio
import re
from importlib import import_module

from gin_rummy.game.errors import PushOff
from gin_rummy.play.players import Caller, identify
from gin_rummy.play.services import Services
from gin_rummy.store import pushes
from gin_rummy.system import now_ms
from gin_rummy.wire.problems import InvalidRequest
from gin_rummy.wire.push import Subscription

_PUBLIC_ORIGIN = re.compile(r"(https://[a-z0-9-]{1,63}(?:\.[a-z0-9-]{1,63}){1,8})(?::[0-9]{1,5})?")
_NO_CONTACT = "mailto:nobody@example.com"


async def load_protocol() -> None:
    """Imports `protocol` on a thread, so that no move waits for its libraries."""
    await asyncio.to_thread(import_module, "gin_rummy.play.push.protocol")


async def public_key(services: Services) -> str | None:
    if not services.push.is_on:
        return None
    await load_protocol()
    from gin_rummy.play.push import protocol

    return protocol.public_key(await services.database.read(pushes.private_key))


async def subscribe(services: Services, caller: Caller, sent: Subscription, origin: str) -> None:
    """Stores the caller's subscription. `origin` is the page's."""
    await identify(services, caller)
    if not services.push.is_on:
        raise PushOff
    if not services.push.allows(sent.endpoint):
        raise InvalidRequest(
            "endpoint: this server sends only to the push services of Chrome, Edge, Firefox and Safari."
        )
    await load_protocol()
    from gin_rummy.play.push import protocol

    # A push service wants a way to reach the sender. The page's own address is one that needs no setting.
    contact = public[1] if (public := _PUBLIC_ORIGIN.fullmatch(origin)) else _NO_CONTACT
    subscription = pushes.Subscription(caller, sent.endpoint, sent.keys.p256dh, sent.keys.auth, contact)
    if not protocol.can_encrypt(subscription):
        raise InvalidRequest("keys.p256dh: this is not a P-256 public key.")
    await services.database.write(pushes.subscribe, subscription, now_ms())


async def unsubscribe(services: Services, caller: Caller) -> None:
    await identify(services, caller)
    await services.database.write(pushes.drop, caller)
