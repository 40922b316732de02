from hypothesis import given, settings
from hypothesis import strategies as st

from gin_rummy.game.modes import Mode
from gin_rummy.game.record import PLAYER, begin
from gin_rummy.system import random_hex
from gin_rummy.wire.matches import Match
from tests.support.positions import positions, swap_unseen


@settings(max_examples=60)
@given(positions, st.randoms())
def test_swapping_unseen_cards_changes_no_reply(match, rng):
    record = begin("careful", Mode.RANKED, None, 0, random_hex)
    replies = [
        Match.of(record._replace(match=position._replace(seed=record.match.seed)), PLAYER, None, 0).model_dump()
        for position in (match, swap_unseen(match, PLAYER, rng))
    ]
    assert replies[0] == replies[1]
    assert replies[0]["cards"] == [card.code for card in match.hand.cards[PLAYER]]
