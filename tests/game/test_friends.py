import random
from contextlib import suppress
from functools import reduce

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gin_rummy import DECK, Discard, Draw, IllegalMove, Knock, Phase, Seat, WrongPhase, apply, new_match, next_hand
from gin_rummy.game import decisions, friends, reviews
from gin_rummy.game.errors import InviteTaken, NotFound, NotYourTurn, Refusal, StaleVersion, TooSoon
from gin_rummy.game.friends import GUEST, HOST, Friend
from gin_rummy.game.log import Command
from gin_rummy.game.players import Kind
from gin_rummy.wire.history import ScoreSheet
from gin_rummy.wire.matches import Match
from tests.game.table import DAY, Table, entropy
from tests.support.positions import swap_unseen


def invitation():
    return Table(friends.invite(DAY, entropy()))


def shown(record, seat, now=DAY):
    return Match.of(record, seat, Friend("Ann", seen_at=now), now)


def test_the_host_sees_no_card_and_makes_no_move_until_somebody_joins():
    table = invitation()
    seen = shown(table.record, HOST)
    assert (seen.phase, seen.cards, seen.upcard, seen.discard_pile, seen.turn) == ("inviting", [], None, [], None)
    with pytest.raises(WrongPhase, match="Nobody has accepted"):
        table.send(Draw("stock"))


def test_one_guest_gets_the_seat_and_the_clock_starts_then():
    table = invitation()
    table.now += DAY
    table.send(Command.JOIN, GUEST)
    assert (table.record.started_at, shown(table.record, HOST).invite) == (table.now, None)
    with pytest.raises(InviteTaken):
        table.send(Command.JOIN, GUEST)
    with pytest.raises(WrongPhase, match="has begun"):
        table.send(Command.CANCEL)


def test_an_invitation_ends_when_it_is_canceled_or_a_week_old():
    canceled, lapsed = invitation(), invitation()
    assert [canceled.send(Command.CANCEL) for _ in range(2)] == [True, False]
    lapsed.now += 7 * DAY
    for table, phase in ((canceled, "canceled"), (lapsed, "lapsed")):
        with pytest.raises(NotFound, match=phase):
            table.send(Command.JOIN, GUEST)
        assert shown(table.record, HOST, table.now).phase == phase


@pytest.mark.parametrize("first", Seat)
def test_asking_at_once_gives_one_hand_and_nobody_is_stale(first):
    table = Table.of_friends().until(Phase.HAND_OVER)
    seen, askers = table.record.version, (first, first, first.other, first.other, first)
    assert [table.send(Command.NEXT_HAND, seat, seen) for seat in askers] == [True, False, True, False, False]
    assert table.record.match.hand.number == 2


def test_only_the_one_who_has_waited_three_days_may_claim_and_the_other_may_move_until_then():
    table = Table.of_friends()
    assert (friends.claimable_at(table.record, GUEST), friends.claimable_at(table.record, HOST)) == (
        table.now + 3 * DAY,
        None,
    )
    table.now += 3 * DAY - 5000
    with pytest.raises(TooSoon, match="1 h from now"):
        table.send(Command.CLAIM, GUEST)
    table.now += DAY
    with pytest.raises(TooSoon, match="waiting for you"):
        table.send(Command.CLAIM, HOST)
    seen = table.record.version
    with pytest.raises(StaleVersion):
        table.step().send(Command.CLAIM, GUEST, seen)
    table.now += 3 * DAY
    table.send(Command.CLAIM, GUEST)
    assert (table.record.winner, table.record.forfeit) == (GUEST, "claimed")


def test_between_hands_the_three_days_run_from_the_hands_end_for_whoever_is_not_ready():
    table = Table.of_friends().until(Phase.HAND_OVER)
    opens_at = table.now + 3 * DAY
    assert [friends.claimable_at(table.record, seat) for seat in Seat] == [opens_at, opens_at]
    table.now += 2 * DAY
    table.send(Command.NEXT_HAND, GUEST)
    assert [friends.claimable_at(table.record, seat) for seat in Seat] == [None, opens_at]
    assert shown(table.record, HOST).opponent_claimable_at == shown(table.record, GUEST).claimable_at
    table.now += DAY
    table.send(Command.CLAIM, GUEST)
    assert table.record.winner is GUEST


def test_a_resignation_stands_whatever_was_played_meanwhile_and_sets_no_record():
    table = Table.of_friends()
    seen = table.record.version
    assert [table.step().send(Command.RESIGN, GUEST, seen), table.send(Command.RESIGN, GUEST, seen)] == [True, False]
    assert (shown(table.record, HOST).winner, shown(table.record, GUEST).phase) == ("you", "match_over")
    assert table.record.record_win(Kind.BOT) is None


def test_each_seat_is_told_the_hand_from_its_own_side():
    table = Table.of_friends().until(Phase.HAND_OVER)
    hand = table.record.match.hand
    knocker = hand.history[-1].seat
    assert reviews.explanation(hand, knocker, "Ann").startswith("You ")
    assert reviews.explanation(hand, knocker.other, "Ann").startswith("Ann ")
    assert [shown(table.record, seat).hands[0].knocker for seat in (knocker, knocker.other)] == ["you", "opponent"]


def any_request(table, rng, sent):
    """Mostly the right one. Otherwise a repeat, or any request from either seat at any recent version."""
    version, roll = table.record.version, rng.random()
    if roll < 0.6 and table.record.finished_at is None:
        return *table.sensible(), rng.choice([version, version, None])
    if roll < 0.8 and sent:
        return rng.choice(sent[-6:])
    rare = [Command.RESIGN] if rng.random() < 0.1 else []
    commands = [Command.NEXT_HAND, Command.REMATCH, Command.CLAIM, Command.CANCEL, Command.UNDO, *rare]
    request = rng.choice([Draw("stock"), Draw("upcard"), Discard(rng.choice(DECK)), *commands])
    return request, rng.choice(list(Seat)), version - rng.randrange(3)


@settings(max_examples=25)
@given(st.integers(0, 2**32))
def test_two_seats_acting_in_any_order_never_play_a_move_twice_or_out_of_turn(seed):
    table, rng, sent, accepted = Table.of_friends(seed), random.Random(seed), [], []
    for _ in range(500):
        table.now += 3 * DAY * (rng.random() < 0.02)
        sent.append(any_request(table, rng, sent))
        before = table.record
        with suppress(Refusal, IllegalMove):
            if table.send(*sent[-1]):
                accepted.append((*sent[-1], before))
        assert before.winner in (None, table.record.winner)

    pinned = [(request, seat, version) for request, seat, version, _ in accepted if version is not None]
    assert len(pinned) == len(set(pinned))
    for request, seat, version, before in accepted:
        if not isinstance(request, Command):
            assert (seat, before.finished_at) == (before.match.turn, None)
            assert version in (None, before.version)
    assert table.record.version == 2 + len(accepted)

    def replay(match, step):
        dealt = next_hand(match) if step.hand_number > match.hand.number else match
        return reduce(apply, (move for move, _ in step.moves), dealt)

    assert reduce(replay, table.steps, new_match(table.record.match.seed)) == table.record.match


def replies(record, seat):
    """All that a seat can be told in mid-hand: the match, its score sheet, and the answer to each request."""
    told = [shown(record, seat), ScoreSheet.of_match(record, seat, None, [], [])]
    cards = [move(card) for card in DECK for move in (Discard, lambda card: Knock(card, []))]
    for request in (Draw("upcard"), *cards, *(set(Command) - {Command.RESTART, Command.RESIGN})):
        table = Table(record)
        try:
            table.send(request, seat)
            told.append(shown(table.record, seat))
        except (Refusal, IllegalMove) as error:
            told.append((type(error), str(error)))
    for ask in (Table(record).transcript, lambda: reviews.require_finished(record, record.match.hand.number)):
        with pytest.raises(Refusal) as refused:
            ask()
        told.append(str(refused.value))
    return told


@settings(max_examples=30)
@given(st.integers(0, 2**32), st.integers(0, 14), st.sampled_from(Seat))
def test_swapping_the_cards_that_a_seat_has_not_seen_changes_none_of_its_replies(seed, moves, seat):
    table = Table.of_friends(seed)
    for _ in range(moves):
        if not isinstance(table.sensible()[0], Knock):
            table.step()
    record = table.record
    swapped = swap_unseen(record.match, seat, random.Random(seed))._replace(seed=record.match.seed)
    assert swapped != record.match
    assert replies(record, seat) == replies(record._replace(match=swapped), seat)


def test_a_move_out_of_turn_is_refused_before_its_card_is_looked_at():
    table = Table.of_friends().step()
    for card in DECK:
        with pytest.raises(NotYourTurn):
            table.send(Discard(card), GUEST)


def test_asking_again_as_the_hand_is_dealt_is_a_repeat():
    table = Table.of_friends().until(Phase.HAND_OVER)
    table.send(Command.NEXT_HAND, HOST)
    seen = table.record.version
    table.send(Command.NEXT_HAND, GUEST)
    assert not table.send(Command.NEXT_HAND, HOST, seen)


def test_a_match_has_only_so_many_hands_and_can_then_be_resigned(monkeypatch):
    monkeypatch.setattr(decisions, "MOST_FRIEND_HANDS", 1)
    table = Table.of_friends().until(Phase.HAND_OVER)
    with pytest.raises(WrongPhase, match="may have 1 hands"):
        table.send(Command.NEXT_HAND)
    assert table.send(Command.RESIGN)
