import pytest

from gin_rummy import Draw, Phase, Seat, WrongPhase
from gin_rummy.game.bests import Bests, Board, Win, after_win
from gin_rummy.game.codes import CODE_LENGTH, new_code, read_code
from gin_rummy.game.decisions import position_to_hint
from gin_rummy.game.errors import HandInPlay, NotFound, RankedMatch, StaleVersion
from gin_rummy.game.log import Command
from gin_rummy.game.modes import POLICIES, Mode
from gin_rummy.game.reviews import review
from gin_rummy.game.tallies import Streaks, counts_of
from tests.game.table import Table, entropy


def table_of(mode):
    return Table.of_friends() if mode is Mode.FRIEND else Table.against_learner(mode)


@pytest.mark.parametrize("mode", Mode)
def test_hints_undo_and_the_seed_are_for_practice_and_numbered_alone(mode):
    table = table_of(mode).step()
    asks = [
        lambda: position_to_hint(table.record, Seat.FIRST, None),
        table.transcript,
        lambda: table.send(Command.UNDO),
    ]
    for ask in asks:
        if mode in (Mode.PRACTICE, Mode.NUMBERED):
            assert ask()
        else:
            with pytest.raises(RankedMatch, match=POLICIES[mode].title):
                ask()


def test_the_computer_answers_in_the_same_step_with_its_reasons():
    step = Table.against_learner().step(2).steps[-1]
    assert [reason is not None for _, reason in step.moves] == [False, True, True]


def test_undo_takes_back_the_answer_too_and_marks_the_match():
    table = Table.against_learner().step()
    drawn = table.record
    table.step().send(Command.UNDO)
    assert (table.record.match, table.record.assisted, table.record.version) == (drawn.match, True, drawn.version + 2)
    assert len(table.transcript().hands[0]) == 1


def test_a_repeat_changes_nothing_and_another_old_request_is_stale():
    table = Table.against_learner()
    table.send(Draw("stock"), version=1)
    assert not table.step().send(Draw("stock"), version=1)
    for request, version in ((Draw("upcard"), 1), (Draw("stock"), 0), (Draw("stock"), 9)):
        with pytest.raises(StaleVersion):
            table.send(request, version=version)


@pytest.mark.parametrize(("mode", "same_deals"), [(Mode.NUMBERED, True), (Mode.PRACTICE, False), (Mode.RANKED, False)])
def test_a_restart_abandons_the_match_and_begins_one_of_its_kind(mode, same_deals):
    table = Table.against_learner(mode).step()
    table.send(Command.RESTART)
    old, [new] = table.record, table.successors
    assert (old.abandoned, old.successor_id, new.mode, new.version) == (True, new.id, mode, 1)
    assert (new.match.seed == old.match.seed) is same_deals
    with pytest.raises(WrongPhase, match="abandoned"):
        table.step()


def test_a_restart_leaves_a_won_match_won():
    table = Table.against_learner().until(Phase.MATCH_OVER)
    won = table.record
    table.send(Command.RESTART)
    assert (table.record.winner, table.record.finished_at, table.record.abandoned) == (
        won.winner,
        table.now - 1000,
        False,
    )


def test_only_a_finished_hand_has_a_review():
    table = Table.against_learner().until(Phase.HAND_OVER).step()
    assert review(table.record, 1, table.steps).positions[-1].results == table.record.match.results
    for number, error in ((2, HandInPlay), (3, NotFound), (0, NotFound)):
        with pytest.raises(error):
            review(table.record, number, table.steps)


def test_the_two_seats_counts_mirror_each_other_and_leave_out_imported_hands():
    record = Table.against_learner().until(Phase.MATCH_OVER).record
    own, other = (counts_of(record, seat) for seat in Seat)
    assert (own.gins, own.undercuts, own.matches_won) == (
        other.gins_against,
        other.undercuts_against,
        1 - other.matches_won,
    )
    assert own.hands_played == len(record.match.results)
    assert counts_of(record._replace(imported_hands=1), Seat.FIRST).hands_played == own.hands_played - 1
    assert not any(counts_of(record._replace(imported_hands=own.hands_played), Seat.FIRST))


def test_a_loss_ends_a_streak_and_the_best_one_stands():
    assert Streaks(1, 1).after([True, True, False, True]) == (1, 3)


def test_the_two_bests_are_independent():
    bests, gains = after_win(Bests(fastest_ms=100, fewest_hands=5), Win(elapsed_ms=200, hands=4, finished_at=0))
    assert (bests, gains[Board.FASTEST].improved, gains[Board.FEWEST_HANDS].improved) == ((100, 4), False, True)


def test_a_code_reads_the_same_however_it_is_typed():
    random_hex = entropy()
    codes = {new_code(random_hex()) for _ in range(500)}
    assert (len(codes), set(map(len, codes)), len(set("".join(codes)))) == (500, {CODE_LENGTH}, 32)
    assert all(read_code(f" {code[:5].lower()}–{code[5:]}.\n") == code for code in codes)
    assert read_code("oIl-7k") == "0117K"
