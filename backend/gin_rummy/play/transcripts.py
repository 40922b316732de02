"""Exporting a match, importing a copy of one, and uploading one under its own id.

The work is done on a thread, as carrying a transcript to a process costs as much as the work.
"""

from asyncio import to_thread

from gin_rummy.game import importing, transcripts, uploads
from gin_rummy.game.errors import NoSuchMatch
from gin_rummy.game.log import LoggedMatch, Step
from gin_rummy.play.matches import MatchRef, find
from gin_rummy.play.players import Caller, identify
from gin_rummy.play.quota import require_room
from gin_rummy.play.services import Services
from gin_rummy.store import ledger, matches
from gin_rummy.store.errors import IdTaken
from gin_rummy.store.matches import PlayerMatch
from gin_rummy.system import now_ms, random_hex
from gin_rummy.wire.transcripts import Transcript, Upload


async def export(services: Services, match: PlayerMatch) -> bytes:
    """Returns a match's `Transcript`, as JSON."""

    def write(steps: list[Step]) -> bytes:
        return Transcript.of(transcripts.export(match.record, steps), match.seat).model_dump_json().encode()

    async def job() -> bytes:
        return await to_thread(write, await services.database.scan(matches.steps, match.key, match.record))

    return await services.transcripts.run(match.player_id, job)


async def import_copy(services: Services, caller: Caller, transcript: Transcript) -> PlayerMatch:
    """Stores a copy of a match. Call it within a job of `services.transcripts`."""
    await require_room(services, (await identify(services, caller)).id)
    copy = await to_thread(lambda: importing.imported(transcript.parsed(), random_hex(), now_ms()))
    return await services.database.write(ledger.add, caller, copy)


async def upload(services: Services, ref: MatchRef, sent: Upload, version: int | None) -> tuple[PlayerMatch, bool]:
    """Stores an upload. Returns the match that holds its moves, and whether that was created.

    Call it within a job of `services.transcripts`.
    """
    caller, database, now = ref.caller, services.database, now_ms()
    offer = await to_thread(lambda: uploads.offered(sent.on_time(now), ref.match_id, now))
    while True:
        player = await identify(services, caller)
        family = await database.scan(matches.family, player.id, offer.record)
        # A query for each, so that other players' lists come between them.
        logs = [
            LoggedMatch(kin.record, await database.scan(matches.steps_without_reasons, kin.key, kin.record))
            for kin in family
        ]
        replaced, result = await to_thread(uploads.place, logs, offer, version, random_hex)
        if replaced is None or replaced.version != result.record.version:
            await require_room(services, player.id)
        if replaced is not None:
            [seen] = [match for match in family if match.record is replaced]
            if record := await database.write(ledger.replace, seen, result):
                return seen._replace(record=record), False
            continue
        try:
            if created := await database.write(ledger.add_to_family, caller, result, family):
                return created, True
        except IdTaken:
            if await find(services, ref) is None:
                raise NoSuchMatch from None
