import copy
import random
from contextlib import suppress

import pytest

from gin_rummy import Discard, Draw, Phase
from gin_rummy.engine.errors import WrongPhase
from gin_rummy.game.errors import InvalidTranscript, NoSuchMatch, RankedMatch, StaleVersion
from gin_rummy.game.importing import on_time
from gin_rummy.game.log import Command, standing
from gin_rummy.game.modes import Mode
from gin_rummy.game.record import Record
from gin_rummy.game.uploads import MOST_FORKS, offered, place
from tests.game.table import DAY, Table, entropy

NOW = 9 * DAY


def offer(table, **changes):
    return offered(on_time(table.transcript()._replace(**changes), NOW), table.record.id, NOW)


def uploaded(stored, sent, version=None):
    """What a stored match becomes."""
    replaced, result = place([stored], sent, version, entropy())
    assert replaced is stored.record
    return result


def test_both_seats_moves_come_back_as_they_were_played():
    table = Table.against_learner().until(Phase.HAND_OVER).step(4)
    # Master would have answered otherwise, so none of its moves can have been played again.
    restored = offer(table, opponent="master")
    assert (restored.record.match, restored.record.version) == (table.record.match, table.record.version)
    assert [step.moves for step in restored.steps] == [step.moves for step in table.steps]


@pytest.mark.parametrize("version", [None, 4])
def test_a_match_takes_the_play_made_elsewhere(version):
    table = Table.against_learner().step(3)
    stored = table.logged
    record, steps = uploaded(stored, offer(table.until(Phase.MATCH_OVER)), version)
    assert (record._replace(updated_at=0), steps) == (table.record._replace(updated_at=0), table.steps)


def test_an_upload_changes_only_the_fields_of_play():
    table = Table.against_learner()
    of_play = {"match", "version", "updated_at", "finished_at", "winner", "abandoned", "successor_id"}
    compared = {"id", "opponent", "mode", "number", "started_at", "assisted", "undone"}
    marks = {name: object() for name in Record._fields if name not in of_play | compared}
    stored = table.logged._replace(record=table.record._replace(**marks))
    record, _ = uploaded(stored, offer(table.step(2)))
    assert {name: getattr(record, name) for name in marks} == marks


@pytest.mark.parametrize("version", [None, 1])
def test_a_repeat_changes_nothing_even_after_more_play(version):
    table = Table.against_learner()
    sent = offer(table.step(2))
    for stored in (table.logged, table.step().logged):
        assert uploaded(stored, sent, version) == stored


@pytest.mark.parametrize("version", [1, 5])
def test_with_a_version_a_match_that_has_moved_on_is_stale(version):
    here, there = Table.against_learner(), Table.against_learner()
    here.send(Draw("stock"))
    there.send(Draw("upcard"))
    with pytest.raises(StaleVersion):
        uploaded(here.logged, offer(there), version)


def test_with_a_version_finished_hands_and_deals_cannot_be_rewritten():
    finished, other = Table.against_learner().until(Phase.HAND_OVER), Table.against_learner().step()
    other.send(Discard(next(iter(other.record.match.view().discard_options()))))
    for sent, cause in (
        (other.until(Phase.HAND_OVER), "finished hands"),
        (Table.against_learner(), "finished hands"),
        (Table.against_learner(number=2), "other deals"),
    ):
        with pytest.raises(StaleVersion, match=cause):
            uploaded(
                finished.logged,
                offer(sent)._replace(record=offer(sent).record._replace(id=finished.record.id)),
                finished.record.version,
            )


def forked():
    here = Table.against_learner().until(Phase.HAND_OVER).step()
    there = copy.deepcopy(here)
    here.send(Draw("stock"))
    there.send(Draw("upcard"))
    return here, there


def test_a_fork_is_a_match_of_its_own_whose_shared_hands_do_not_count():
    here, there = forked()
    replaced, (fork, _) = place([here.logged], offer(there.until(Phase.HAND_OVER)), None, entropy(5))
    assert (replaced, fork.fork_of, list(fork.counted_hands)) == (None, here.record.id, [2])
    assert (fork.id != here.record.id, fork.match) == (True, there.record.match)


def test_a_fork_that_is_sent_again_under_the_old_id_goes_on_in_the_same_fork():
    here, there = forked()
    fork = place([here.logged], offer(there), None, entropy(5)).result
    replaced, (record, _) = place([here.logged, fork], offer(there.step(2)), None, entropy(6))
    assert (replaced, record.id, record.match) == (fork.record, fork.record.id, there.record.match)


def test_a_match_has_only_so_many_forks():
    here, there = forked()
    with pytest.raises(StaleVersion, match="forks"):
        place([copy.copy(here.logged) for _ in range(MOST_FORKS + 1)], offer(there), None, entropy())


def test_play_made_elsewhere_takes_an_abandoned_match_up_again_and_a_stale_restart_does_not_end_it():
    restarted = Table.against_learner().step(2)
    played_on = copy.deepcopy(restarted).step(2)
    restarted.send(Command.RESTART)
    record, _ = revived = uploaded(restarted.logged, offer(played_on))
    assert (record.match, record.finished_at, record.successor_id) == (played_on.record.match, None, None)
    assert uploaded(revived, offer(restarted)) == revived


def test_taking_back_a_move_is_an_undo_and_assistance_is_never_forgotten():
    table = Table.against_learner().step(3)
    rolled_back = uploaded(table.logged, offer(Table.against_learner().step()), 4).record
    assert (rolled_back.assisted, rolled_back.version) == (True, 5)
    hinted = table.logged._replace(record=table.record._replace(assisted=True))
    assert uploaded(hinted, offer(table.step()), 4).record.assisted


@pytest.mark.parametrize("seed", range(20))
def test_after_undos_an_upload_gives_no_step_the_version_of_another_request(seed):
    chance, table = random.Random(seed), Table.against_learner().step(2)
    for _ in range(12):
        with suppress(WrongPhase):  # There may be nothing to undo.
            table.send(Command.UNDO) if chance.random() < 0.3 else table.step()
        numbered = [step for step in offer(table).steps if step.version >= 0]
        assert all(step in standing(table.steps) for step in numbered)


def test_the_last_move_keeps_its_version_after_an_earlier_undo_and_so_can_be_repeated():
    table = Table.against_learner().step(3)
    table.send(Command.UNDO)
    assert offer(table.step(2)).steps[-1] == table.steps[-1]


def test_an_upload_gives_no_step_a_version_that_the_stored_match_spent_on_an_undo():
    stored = Table.against_learner().step()
    stored.send(Command.UNDO)
    _, steps = uploaded(stored.logged, offer(Table.against_learner().step(3)))
    assert [step.version < 0 for step in steps] == [True] * 3


def test_an_upload_that_takes_a_move_back_gives_no_step_that_moves_version():
    stored = Table.against_learner()
    stored.send(Draw("upcard"))
    other = Table.against_learner()
    other.send(Draw("stock"))
    _, steps = uploaded(stored.logged, offer(other.step()), version=2)
    assert [step.version < 0 for step in steps] == [True] * 2


def test_a_hint_taken_since_is_stored_by_a_repeat():
    table = Table.against_learner().step(2)
    assert uploaded(table.logged, offer(table, assisted=True)).record == table.record._replace(assisted=True)


def test_a_ranked_match_comes_in_only_once_it_has_ended_and_then_enters_no_top_10():
    ranked = Table.against_learner(Mode.RANKED).step(2)
    backed_up = ranked.logged
    won = offer(ranked.until(Phase.MATCH_OVER))
    for record in (won.record, uploaded(backed_up, won).record):
        assert (record.match, record.may_enter_top_ten, record.counted_hands.start) == (ranked.record.match, False, 1)
    with pytest.raises(RankedMatch):
        offer(ranked, finished_at=None)
    with pytest.raises(RankedMatch):
        uploaded(backed_up, offer(Table.against_learner(Mode.PRACTICE)))


def test_a_tampered_log_or_a_malformed_id_is_refused():
    table = Table.against_learner(Mode.PRACTICE).step(4)
    with pytest.raises(InvalidTranscript, match="Hand 1"):
        offer(table, seed="another")
    with pytest.raises(NoSuchMatch):
        offered(table.transcript(), "mine", DAY)


def test_a_clock_that_runs_ahead_costs_neither_the_match_nor_its_length():
    table = Table.against_learner().until(Phase.MATCH_OVER)
    record = offer(table, started_at=400 * DAY, finished_at=400 * DAY + 5000).record
    assert (record.finished_at, record.elapsed_ms(0)) == (NOW, 5000)


@pytest.mark.parametrize("skew", [-DAY, 400 * DAY])
def test_a_live_match_keeps_its_running_time_whatever_the_senders_date(skew):
    transcript = Table.against_learner().transcript()._replace(started_at=NOW + skew - 60_000)
    assert on_time(transcript, NOW, sent_at=NOW + skew).started_at == NOW - 60_000


@pytest.mark.parametrize("skew", [-DAY, 400 * DAY])
def test_a_match_finished_on_a_device_with_a_wrong_clock_ends_between_the_servers_last_move_and_now(skew):
    table = Table.against_learner().step(9)
    stored = table.logged
    finished_at = max(DAY, table.until(Phase.MATCH_OVER).record.finished_at + skew)
    record, _ = uploaded(stored, offer(table, finished_at=finished_at))
    assert stored.record.updated_at <= record.finished_at <= NOW
