"""Exporting a match, importing a copy of one, and restoring one under its own id."""

from collections.abc import Callable
from typing import TypeVar

from gin_rummy.game import importing, restoring, transcripts
from gin_rummy.game.errors import NoSuchMatch
from gin_rummy.game.restoring import Logged
from gin_rummy.play.matches import Address, find, load
from gin_rummy.play.players import Caller
from gin_rummy.play.services import Services
from gin_rummy.store import ledger, matches
from gin_rummy.store.errors import IdTaken
from gin_rummy.store.matches import Seated
from gin_rummy.system import now_ms, random_hex
from gin_rummy.wire.transcripts import Transcript

T = TypeVar("T")


async def export(services: Services, seated: Seated, shape: Callable[[transcripts.Transcript], T]) -> T:
    steps = await services.browse(seated.player_id, matches.steps, seated.key, seated.record)
    return await services.transcribe(seated.player_id, lambda: shape(transcripts.export(seated.record, steps)))


async def import_copy(services: Services, caller: Caller, transcript: Transcript) -> Seated:
    record, steps = await services.transcribe(
        caller, lambda: importing.imported(transcript.parsed(), random_hex(), now_ms())
    )
    return await services.database.write(ledger.add, caller, record, steps)


async def restore(
    services: Services, address: Address, transcript: Transcript, version: int | None
) -> tuple[Seated, bool]:
    """The match as it then stands, and whether it was created."""
    offer = await services.transcribe(
        address.caller, lambda: restoring.offered(transcript.parsed(), address.match_id, version, now_ms())
    )
    if await find(services, address) is None:
        try:
            return await services.database.write(ledger.add, address.caller, *offer), True
        except IdTaken:
            # By a repeat of this request that got in first, or by somebody else.
            if await find(services, address) is None:
                raise NoSuchMatch from None
    while True:
        seated = await load(services, address)
        steps = await services.browse(seated.player_id, matches.steps, seated.key, seated.record)
        restored = restoring.brought_up(Logged(seated.record, steps), offer, version)
        if restored is None:
            return seated, False
        if record := await services.database.write(ledger.bring_up, seated, restored):
            return seated._replace(record=record), False
