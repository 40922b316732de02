import pytest

from gin_rummy import Discard, Draw, Phase
from gin_rummy.game.errors import InvalidTranscript, NoSuchMatch, RankedMatch, StaleVersion
from gin_rummy.game.log import Command
from gin_rummy.game.modes import Mode
from gin_rummy.game.restoring import brought_up, offered
from tests.game.table import DAY, Table


def offer(table, version=None, **changes):
    return offered(table.transcript()._replace(**changes), table.record.id, version, 9 * DAY)


def test_both_seats_moves_come_back_as_they_were_played():
    table = Table.against_learner().until(Phase.HAND_OVER).step(4)
    # Master would have answered otherwise, so none of its moves can have been played again.
    restored = offer(table, opponent="master")
    assert (restored.record.match, restored.record.version) == (table.record.match, table.record.version)
    assert [step.moves for step in restored.steps] == [step.moves for step in table.steps]


def test_a_match_is_brought_up_to_play_made_elsewhere():
    table = Table.against_learner().step(3)
    stored = table.logged
    sent = offer(table.until(Phase.MATCH_OVER), stored.record.version)
    record, _ = brought_up(stored, sent, stored.record.version)
    assert record._replace(restored_from=None, updated_at=0) == table.record._replace(updated_at=0)


def test_a_repeat_changes_nothing_even_after_more_play():
    table = Table.against_learner()
    sent = offer(table.step(2), 1)
    stored = brought_up(Table.against_learner().logged, sent, 1)
    assert brought_up(stored, sent, 1) is None
    table.record = stored.record
    assert brought_up(table.step().logged, sent, 1) is None


def test_the_same_play_under_an_old_version_is_no_conflict():
    table = Table.against_learner().step(2)
    assert brought_up(table.logged, offer(table, 1), 1) is None


@pytest.mark.parametrize("version", [1, 5, None])
def test_a_match_that_has_moved_on_is_stale(version):
    here, there = Table.against_learner(), Table.against_learner()
    here.send(Draw("stock"))
    there.send(Draw("upcard"))
    with pytest.raises(StaleVersion):
        brought_up(here.logged, offer(there, version), version)


def test_finished_hands_deals_and_endings_cannot_be_rewritten():
    finished, other = Table.against_learner().until(Phase.HAND_OVER), Table.against_learner().step()
    other.send(Discard(next(iter(other.record.match.view().discard_options()))))
    abandoned = Table.against_learner()
    abandoned.send(Command.RESTART)
    for stored, sent, cause in (
        (finished, other.until(Phase.HAND_OVER), "finished hands"),
        (finished, Table.against_learner(), "finished hands"),
        (finished, Table.against_learner(number=2), "other deals"),
        (abandoned, finished, "has ended"),
    ):
        with pytest.raises(StaleVersion, match=cause):
            brought_up(stored.logged, offer(sent), stored.record.version)


def test_taking_back_a_move_is_an_undo_and_assistance_is_never_forgotten():
    table = Table.against_learner().step(3)
    rolled_back = brought_up(table.logged, offer(Table.against_learner().step()), 4).record
    assert (rolled_back.assisted, rolled_back.version) == (True, 5)
    hinted = table.logged._replace(record=table.record._replace(assisted=True))
    assert brought_up(hinted, offer(table.step()), 4).record.assisted


def test_no_ranked_match_comes_in_or_is_changed():
    ranked = Table.against_learner(Mode.RANKED).until(Phase.MATCH_OVER)
    with pytest.raises(RankedMatch):
        offer(ranked)
    with pytest.raises(RankedMatch):
        brought_up(Table.against_learner(Mode.RANKED).logged, offer(Table.against_learner(Mode.PRACTICE)), 1)


def test_a_tampered_log_or_a_malformed_id_is_refused():
    table = Table.against_learner(Mode.PRACTICE).step(4)
    with pytest.raises(InvalidTranscript, match="Hand 1"):
        offer(table, seed="another")
    with pytest.raises(NoSuchMatch):
        offered(table.transcript(), "mine", None, DAY)


def test_a_clock_that_runs_ahead_costs_neither_the_match_nor_its_length():
    table = Table.against_learner().until(Phase.MATCH_OVER)
    record = offer(table, started_at=400 * DAY, finished_at=400 * DAY + 5000).record
    assert (record.finished_at, record.elapsed_ms(0)) == (9 * DAY, 5000)


@pytest.mark.parametrize("skew", [-DAY, 400 * DAY])
def test_a_match_finished_on_a_device_with_a_wrong_clock_ends_between_the_servers_last_move_and_now(skew):
    table = Table.against_learner().step(9)
    stored = table.logged
    finished_at = max(DAY, table.until(Phase.MATCH_OVER).record.finished_at + skew)
    record, _ = brought_up(stored, offer(table, finished_at=finished_at), stored.record.version)
    assert stored.record.updated_at <= record.finished_at <= 9 * DAY


def test_a_hint_taken_since_is_stored_by_a_repeat():
    table = Table.against_learner().step(2)
    stored = brought_up(Table.against_learner().logged, offer(table, 1), 1)
    assert brought_up(stored, offer(table, 1, assisted=True), 1).record == stored.record._replace(assisted=True)
