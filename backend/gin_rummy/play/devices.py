"""A player's devices, and the copy of its token that each browser keeps in a cookie."""

from sqlalchemy import Connection

from gin_rummy.game.players import Device
from gin_rummy.play.players import Caller, caller_of
from gin_rummy.play.services import Services
from gin_rummy.store import devices
from gin_rummy.system import now_ms


async def listed(services: Services, caller: Caller) -> list[Device]:
    return await services.database.read(devices.of_holder, caller)


async def sign_out_others(services: Services, caller: Caller) -> None:
    await services.database.write(devices.sign_out_others, caller)


async def token_of_browser(
    services: Services, stored: str | None, in_cookie: str | None, name: str | None
) -> str | None:
    """Chooses between the token in a browser's storage and the one in its cookie, and notes the visit.

    The stored one stands if it opens a player. Otherwise it may be one that the page made after its storage was
    cleared. One that has been revoked is never chosen.
    """

    def run(connection: Connection) -> str | None:
        for token in filter(None, (stored, in_cookie)):
            if devices.note_visit(connection, caller_of(token), name, now_ms()):
                return token
        # The server has lost its players, or has yet to make this one.
        unknown = filter(None, (in_cookie, stored))
        return next((token for token in unknown if not devices.is_revoked(connection, caller_of(token))), None)

    return await services.database.write(run) if stored or in_cookie else None
