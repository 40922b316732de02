"""A hand's analysis: computed once for each model of the coach, and kept."""

import zlib

from gin_rummy.coach import MODEL_VERSION
from gin_rummy.engine.moves import Seat
from gin_rummy.game import reviews, study
from gin_rummy.game.log import Step
from gin_rummy.game.record import Record
from gin_rummy.game.study import Findings, Marks
from gin_rummy.play.matches import Address, load
from gin_rummy.play.players import Caller, identify
from gin_rummy.play.services import Services
from gin_rummy.store import hands, matches
from gin_rummy.store.hands import Place
from gin_rummy.store.matches import Seated
from gin_rummy.wire.coach import Analysis
from gin_rummy.wire.weaknesses import Progress

_HANDS_AT_A_TIME = 3


async def analysis(services: Services, address: Address, hand_number: int) -> bytes:
    """An `Analysis`, as JSON."""
    seated = await load(services, address)
    reviews.require_finished(seated.record, hand_number)
    place = Place(seated.key, seated.seat, hand_number)
    return zlib.decompress(await _analysis(services, seated.player_id, place, seated.record))


async def catch_up(services: Services, caller: Caller, match_id: str | None) -> Progress:
    """Analyse a few of the hands that have no analysis, newest first: a player's, or those of one match."""
    database = services.database
    if match_id is not None:
        seated = await load(services, Address(caller, match_id, with_friend=None))
        wanted = (await _unanalysed(services, seated, seated.seat))[::-1]
        for place in wanted[:_HANDS_AT_A_TIME]:
            await _analysis(services, seated.player_id, place, seated.record)
        return Progress(analysed=len(wanted[:_HANDS_AT_A_TIME]), pending=len(wanted[_HANDS_AT_A_TIME:]))
    player = await identify(services, caller)
    wanted = await database.read(hands.unanalysed, player.id, MODEL_VERSION, _HANDS_AT_A_TIME)
    for place in wanted:
        if record := await database.read(matches.by_key, place.match_key):
            await _analysis(services, player.id, place, record)
    pending = await database.read(hands.count_unanalysed, player.id, MODEL_VERSION)
    return Progress(analysed=len(wanted), pending=pending)


async def marks_of_every_hand(services: Services, seated: Seated, seat: Seat) -> list[Marks]:
    for place in await _unanalysed(services, seated, seat):
        await _analysis(services, seated.player_id, place, seated.record)
    return await _marks(services, seated, seat)


async def _marks(services: Services, seated: Seated, seat: Seat) -> list[Marks]:
    return (await services.database.read(hands.of_matches, [seated.key], MODEL_VERSION))[seated.key, seat]


async def _unanalysed(services: Services, seated: Seated, seat: Seat) -> list[Place]:
    done = {marks.number for marks in await _marks(services, seated, seat)}
    return [Place(seated.key, seat, hand.number) for hand in seated.record.match.results if hand.number not in done]


async def _analysis(services: Services, asker: str, place: Place, record: Record) -> bytes:
    database = services.database

    async def compute() -> bytes:
        # A repeat that waited behind the first finds it stored.
        if stored := await database.read(hands.analysis, place, MODEL_VERSION):
            return stored
        steps = await database.read(matches.steps, place.match_key, record, hand_number=place.number)
        findings, reply = await services.analyst.run(_analyse, record, place, steps)
        await database.write(hands.keep, place, record, MODEL_VERSION, findings, reply)
        return reply

    return await database.read(hands.analysis, place, MODEL_VERSION) or await services.analyses.run(asker, compute)


def _analyse(record: Record, place: Place, steps: list[Step]) -> tuple[Findings, bytes]:
    review = reviews.review(record, place.number, steps)
    graded = study.analyse(record, place.seat, review)
    reply = Analysis.of(review, graded, place.seat).model_dump_json().encode()
    return study.findings_of(record, place.seat, place.number, graded), zlib.compress(reply, zlib.Z_BEST_COMPRESSION)
