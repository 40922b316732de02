"""Exporting a match, importing a copy of one, and uploading one under its own id."""

from sqlalchemy import Connection

from gin_rummy.game import importing, transcripts, uploads
from gin_rummy.game.errors import NoSuchMatch
from gin_rummy.game.log import LoggedMatch
from gin_rummy.game.record import Record
from gin_rummy.play.matches import MatchRef, find
from gin_rummy.play.players import Caller, identify
from gin_rummy.play.services import Services
from gin_rummy.store import ledger, matches
from gin_rummy.store.errors import IdTaken
from gin_rummy.store.matches import PlayerMatch
from gin_rummy.system import now_ms, random_hex
from gin_rummy.wire.transcripts import Transcript, Upload


async def export(services: Services, match: PlayerMatch) -> Transcript:
    steps = await services.browse(match.player_id, matches.steps, match.key, match.record)
    return await services.transcribe(
        match.player_id, lambda: Transcript.of(transcripts.export(match.record, steps), match.seat)
    )


async def import_copy(services: Services, caller: Caller, transcript: Transcript) -> PlayerMatch:
    copy = await services.transcribe(caller, lambda: importing.imported(transcript.parsed(), random_hex(), now_ms()))
    return await services.database.write(ledger.add, caller, copy)


async def upload(services: Services, ref: MatchRef, sent: Upload, version: int | None) -> tuple[PlayerMatch, bool]:
    """Stores an upload. Returns the match that holds its moves, and whether that was created."""
    caller, now = ref.caller, now_ms()
    offer = await services.transcribe(caller, lambda: uploads.offered(sent.on_time(now), ref.match_id, now))
    while True:
        player = await identify(services, caller)
        family, logs = await services.browse(player.id, _family, player.id, offer.record)
        replaced, result = await services.transcribe(caller, uploads.place, logs, offer, version, random_hex)
        if replaced is not None:
            [seen] = [match for match in family if match.record is replaced]
            if record := await services.database.write(ledger.replace, seen, result):
                return seen._replace(record=record), False
            continue
        try:
            if created := await services.database.write(ledger.add_to_family, caller, result, family):
                return created, True
        except IdTaken:
            if await find(services, ref) is None:
                raise NoSuchMatch from None


def _family(connection: Connection, player_id: str, record: Record) -> tuple[list[PlayerMatch], list[LoggedMatch]]:
    family = matches.family(connection, player_id, record)
    return family, [LoggedMatch(kin.record, matches.steps(connection, kin.key, kin.record)) for kin in family]
