import pytest

from gin_rummy import Draw, WrongPhase
from gin_rummy.game import friends, offers
from gin_rummy.game.friends import GUEST, HOST, Friend
from gin_rummy.game.log import Command
from gin_rummy.wire.matches import Match
from tests.game.table import DAY, Table, entropy


def offered():
    return Table(offers.offer(HOST, DAY, entropy()))


def shown(table, seat):
    return Match.of(table.record, seat, Friend("Ann", seen_at=None, id="ann"), table.now)


def test_an_offer_shows_no_card_and_only_the_friend_can_begin_it():
    table = offered()
    own, theirs = shown(table, HOST), shown(table, GUEST)
    assert (own.needs_you, own.allows, own.asked_by) == (None, ["cancel"], "you")
    assert (theirs.needs_you, theirs.allows, theirs.invite) == ("offer", ["accept", "cancel"], None)
    assert (own.cards, theirs.cards, theirs.upcard, theirs.seed) == ([], [], None, None)
    for request in (Command.ACCEPT, Command.NEXT_HAND, Draw("stock")):
        with pytest.raises(WrongPhase):
            table.send(request, HOST)
    table.now += 13 * DAY
    assert [table.send(Command.ACCEPT, GUEST, version) for version in (1, 1, None)] == [True, False, False]
    assert (table.record.started_at, shown(table, HOST).needs_you, table.record.asked_by) == (
        table.record.updated_at,
        "turn",
        None,
    )


@pytest.mark.parametrize(("canceler", "news"), [(HOST, [None, None]), (GUEST, ["declined", None])])
def test_either_may_cancel_an_offer_and_only_a_refusal_is_news(canceler, news):
    table = offered()
    table.send(Command.CANCEL, canceler)
    assert [shown(table, seat).needs_you for seat in (HOST, GUEST)] == news
    with pytest.raises(WrongPhase, match="withdrawn or declined"):
        table.send(Command.ACCEPT, GUEST, 1)


def test_an_offer_and_the_request_for_a_rematch_lapse_after_two_weeks():
    offer, finished = offered(), Table.of_friends()
    finished.send(Command.RESIGN, HOST)
    finished.send(Command.REMATCH, HOST)
    for days, phase, asked_by in ((13, "inviting", "opponent"), (1, "lapsed", None)):
        offer.now += days * DAY
        finished.now += days * DAY
        assert (shown(offer, GUEST).phase, shown(finished, GUEST).asked_by) == (phase, asked_by)
    assert shown(offer, GUEST).needs_you is None
    with pytest.raises(WrongPhase, match="lapsed"):
        offer.send(Command.ACCEPT, GUEST)


def test_a_host_cannot_accept_their_own_invitation():
    with pytest.raises(WrongPhase, match="by its code"):
        Table(friends.invite(DAY, entropy())).send(Command.ACCEPT, HOST)


def test_offers_ask_for_the_same_unless_they_are_rematches_of_different_matches():
    plain, of_one, of_two = (offers.offer(HOST, DAY, entropy(), finished) for finished in (None, "one", "two"))
    assert offers.meant_by([of_one], None) is of_one
    assert offers.meant_by([of_one, plain], "two") is plain
    assert offers.meant_by([plain, of_one, of_two], "two") is of_two
    assert offers.meant_by([of_one], "two") is None
