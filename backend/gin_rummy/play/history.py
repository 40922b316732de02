"""History, a match's score sheet, and two friends' play side by side."""

from sqlalchemy import Connection

from gin_rummy.coach import MODEL_VERSION
from gin_rummy.engine.errors import WrongPhase
from gin_rummy.game.errors import NotFound
from gin_rummy.game.study import Totals, worst_errors
from gin_rummy.play.analyses import marks_of_every_hand, of_hand
from gin_rummy.play.matches import MatchRef, load
from gin_rummy.play.players import Caller, identify
from gin_rummy.play.services import Services
from gin_rummy.store import friendships, hands, history
from gin_rummy.store.history import Filters
from gin_rummy.wire.history import Comparison, HistoryPage, PastMatch, ScoreSheet, WorstMove


async def page(services: Services, caller: Caller, filters: Filters, cursor: str | None, limit: int) -> HistoryPage:
    player = await identify(services, caller)
    started_at, _, key = (cursor or "").partition("-")

    def read(connection: Connection) -> HistoryPage:
        before = None if cursor is None else (int(started_at), int(key))
        friend_id = filters.friend_id and friendships.load(connection, caller, filters.friend_id).id
        found = history.newest_first(connection, player.id, filters._replace(friend_id=friend_id), before, limit + 1)
        shown = found[:limit]
        marks = hands.of_matches(connection, [match.key for match in shown])
        return HistoryPage(
            items=[PastMatch.of(each.record, each.seat, each.friend, marks[each.key, each.seat]) for each in shown],
            next_cursor=f"{shown[-1].record.started_at}-{shown[-1].key}" if len(found) > limit else None,
            pending=hands.count_unanalysed(connection, player.id, MODEL_VERSION),
        )

    return await services.browse(player.id, read)


async def score_sheet(services: Services, caller: Caller, match_id: str) -> ScoreSheet:
    match = await load(services, MatchRef(caller, match_id, with_friend=None))
    key, seat, player_id, record, friend = match
    if record.inviting:
        raise NotFound("Nobody has accepted this invitation, so it has no score sheet.")
    marks = (await services.browse(player_id, hands.of_matches, [key]))[key, seat]
    worst = [
        WorstMove.of(await of_hand(services, match, number), number, error)
        for number, error in worst_errors([hand for hand in marks if not hand.is_outdated])
    ]
    return ScoreSheet.of_match(record, seat, friend, marks, worst)


async def comparison(services: Services, ref: MatchRef) -> Comparison:
    match = await load(services, ref)
    if match.record.winner is None:
        raise WrongPhase("The two players are compared once the match has been won.")
    own, other = [await marks_of_every_hand(services, match, seat) for seat in (match.seat, match.seat.other)]
    return Comparison.of(Totals.of(own), Totals.of(other))
