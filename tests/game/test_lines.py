"""`compare`, on lines that are played as two devices would play them."""

import copy

from hypothesis import given
from hypothesis import strategies as st

from gin_rummy import Draw, Phase, Seat
from gin_rummy.game.lines import Relation, compare, line_of, shared_hands
from gin_rummy.game.log import Command, Step
from tests.game.table import Table


def relation(stored, offered):
    return compare(line_of(stored.logged), line_of(offered.logged))


def two_devices(table):
    return table, copy.deepcopy(table)


def test_a_line_is_new_the_same_ahead_or_behind():
    short, long = two_devices(Table.against_learner().step(3))
    assert (compare(None, line_of(short.logged)), relation(short, long)) == (Relation.NEW, Relation.SAME)
    long.until(Phase.HAND_OVER).step(2)
    assert (relation(short, long), relation(long, short)) == (Relation.AHEAD, Relation.BEHIND)


def test_other_moves_from_one_position_are_a_fork_that_shares_its_finished_hands():
    here, there = two_devices(Table.against_learner().until(Phase.HAND_OVER).step())
    here.send(Draw("stock"))
    there.send(Draw("upcard"))
    assert relation(here, there) is relation(there, here) is Relation.FORKED
    assert shared_hands(line_of(here.until(Phase.HAND_OVER).logged), line_of(there.logged)) == 1


def test_ones_own_withdrawn_move_is_no_fork():
    server, device = two_devices(Table.against_learner())
    server.send(Draw("stock"))
    for request in (Draw("stock"), Command.UNDO, Draw("upcard")):
        device.send(request)
    assert (relation(server, device), relation(device, server)) == (Relation.AHEAD, Relation.BEHIND)


def test_an_undo_is_ahead_of_the_move_that_it_took_back():
    played, undone = two_devices(Table.against_learner().step(3))
    undone.send(Command.UNDO)
    assert (relation(played, undone), relation(undone, played)) == (Relation.AHEAD, Relation.BEHIND)


def test_a_request_that_plays_no_move_is_no_part_of_a_line_and_an_undo_reaches_past_it():
    plain, paused = two_devices(Table.against_learner().step(3))
    paused.steps.append(Step(paused.record.version, 1, Seat.FIRST, "pause"))
    assert line_of(paused.logged) == line_of(plain.logged)
    for table in (plain, paused):
        table.send(Command.UNDO)
    assert paused.transcript() == plain.transcript()


def test_another_answer_by_the_computer_is_no_fork_until_the_player_has_played_on_from_both():
    server, device = two_devices(Table.against_learner().step())
    device.record = device.record._replace(opponent="master")
    while line_of(server.logged).hands == line_of(device.logged).hands:
        server.step()
        device.step()
    assert relation(server, device.step()) is Relation.AHEAD
    assert relation(server.step(), device) is Relation.FORKED


REQUESTS = st.lists(st.sampled_from(["sensible", "sensible", "sensible", "upcard", "undo"]), max_size=25)


def play(table, requests):
    for request in requests:
        match = table.record.match
        is_open = match.phase in (Phase.DRAW, Phase.DISCARD)
        if request == "undo" and is_open and any(played.seat is match.turn for played in match.hand.history):
            table.send(Command.UNDO)
        elif request == "upcard" and match.phase is Phase.DRAW:
            table.send(Draw("upcard"))
        elif match.phase is not Phase.MATCH_OVER:
            table.step()
    return table


@given(REQUESTS, REQUESTS)
def test_whatever_one_device_plays_its_earlier_copy_is_never_a_fork_or_ahead(first, then):
    earlier, later = two_devices(play(Table.against_learner(), first))
    play(later, then)
    assert (relation(earlier, later), relation(later, earlier)) in (
        (Relation.SAME, Relation.SAME),
        (Relation.AHEAD, Relation.BEHIND),
    )
