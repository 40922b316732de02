from gin_rummy import Phase, Seat
from gin_rummy.game.alerts import alerts_of, wording
from gin_rummy.game.friends import GUEST, HOST, Friend
from gin_rummy.game.log import Command
from gin_rummy.game.players import Kind
from tests.game.table import DAY, Table


def test_a_turn_is_told_a_minute_on_to_whoever_did_not_just_move_and_a_deadline_a_day_ahead():
    table = Table.of_friends()
    assert alerts_of(table.record, HOST) == {("turn", table.now + 60_000), ("warning", table.now + 2 * DAY)}
    assert alerts_of(table.record, GUEST) == set()
    assert alerts_of(table.step().record, HOST) == {("warning", table.now + 2 * DAY)}


def test_between_hands_both_are_warned_and_ones_being_ready_tells_the_other_nothing_twice():
    table = Table.of_friends().until(Phase.HAND_OVER)
    knocker = table.record.match.hand.history[-1].seat
    before = {seat: alerts_of(table.record, seat) for seat in Seat}
    assert [len(before[seat]) for seat in (knocker, knocker.other)] == [1, 2]
    table.send(Command.NEXT_HAND, knocker)
    assert [alerts_of(table.record, seat) for seat in (knocker, knocker.other)] == [set(), before[knocker.other]]


def test_a_result_is_told_to_whoever_did_not_bring_it_and_a_bot_is_labelled():
    record = Table.of_friends().until(Phase.MATCH_OVER).record
    told = record.match.hand.history[-1].seat.other
    assert [[alert.kind for alert in alerts_of(record, seat)] for seat in (told, told.other)] == [["result"], []]
    title, body = wording("result", record, record.winner, Friend("Master", None, Kind.BOT))
    assert title == "\u2068Master\u2069 (bot) lost the match"
    assert body == f"The score was {max(record.match.score)}–{min(record.match.score)}."
