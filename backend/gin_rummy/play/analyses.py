"""A hand's analysis: computed when it is wanted. Its marks and drills are kept, and the whole of it is cached."""

import zlib

from sqlalchemy import Connection

from gin_rummy import answers
from gin_rummy.coach import MODEL_VERSION
from gin_rummy.engine.moves import Seat
from gin_rummy.game import reviews
from gin_rummy.game.record import Record
from gin_rummy.game.study import Findings, Marks
from gin_rummy.play.matches import MatchRef, load
from gin_rummy.play.players import Caller, identify
from gin_rummy.play.services import Services
from gin_rummy.store import analyses, hands, matches
from gin_rummy.store.hands import Place
from gin_rummy.store.matches import PlayerMatch
from gin_rummy.wire.weaknesses import Progress

_HANDS_AT_A_TIME = 3


async def analysis(services: Services, ref: MatchRef, hand_number: int) -> bytes:
    """Returns a hand's `Analysis`, as JSON."""
    match = await load(services, ref)
    reviews.require_finished(match.record, hand_number)
    return await of_hand(services, match, hand_number)


async def of_hand(services: Services, match: PlayerMatch, hand_number: int) -> bytes:
    place = Place(match.key, match.seat, hand_number)
    return zlib.decompress(await _analysis(services, match.player_id, place, match.record))


async def catch_up(services: Services, caller: Caller, match_id: str | None) -> Progress:
    """Analyses a few of the hands that have no analysis, newest first: a player's, or those of one match."""
    database = services.database
    if match_id is not None:
        match = await load(services, MatchRef(caller, match_id, with_friend=None))
        wanted = (await _unanalysed(services, match, match.seat))[::-1]
        for place in wanted[:_HANDS_AT_A_TIME]:
            await _analysis(services, match.player_id, place, match.record)
        return Progress(analysed=len(wanted[:_HANDS_AT_A_TIME]), pending=len(wanted[_HANDS_AT_A_TIME:]))
    player = await identify(services, caller)
    wanted = await database.read(hands.unanalysed, player.id, MODEL_VERSION, _HANDS_AT_A_TIME)
    await analyse_all(services, player.id, wanted)
    pending = await database.read(hands.count_unanalysed, player.id, MODEL_VERSION)
    return Progress(analysed=len(wanted), pending=pending)


async def analyse_all(services: Services, asker: str, places: list[Place]) -> None:
    for place in places:
        if record := await services.database.read(matches.by_key, place.match_key):
            await _analysis(services, asker, place, record)


async def marks_of_every_hand(services: Services, match: PlayerMatch, seat: Seat) -> list[Marks]:
    for place in await _unanalysed(services, match, seat):
        await _analysis(services, match.player_id, place, match.record)
    return await _marks(services, match, seat)


async def _marks(services: Services, match: PlayerMatch, seat: Seat) -> list[Marks]:
    return (await services.database.read(hands.of_matches, [match.key]))[match.key, seat]


async def _unanalysed(services: Services, match: PlayerMatch, seat: Seat) -> list[Place]:
    done = {marks.number for marks in await _marks(services, match, seat) if not marks.is_outdated}
    return [Place(match.key, seat, hand.number) for hand in match.record.match.results if hand.number not in done]


async def _analysis(services: Services, asker: str, place: Place, record: Record) -> bytes:
    database = services.database

    async def compute() -> bytes:
        # A repeat that waited behind the first finds it stored.
        if stored := await database.read(analyses.find, place, MODEL_VERSION):
            return stored
        steps = await database.read(matches.steps, place.match_key, record, hand_number=place.number)
        findings, reply = await services.analyst.run(answers.analyse_hand, record, place.seat, place.number, steps)
        await database.write(_keep, place, record, findings, reply)
        return reply

    return await database.read(analyses.find, place, MODEL_VERSION) or await services.analyses.run(asker, compute)


def _keep(connection: Connection, place: Place, record: Record, findings: Findings, reply: bytes) -> None:
    if hands.keep(connection, place, record, MODEL_VERSION, findings):
        analyses.add(connection, place, reply)
