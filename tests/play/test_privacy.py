from hypothesis import given, settings
from hypothesis import strategies as st

from gin_rummy.api.schemas.matches import Match
from gin_rummy.play.game import PLAYER, Mode, new_game
from tests.support.positions import positions, swap_unseen


@settings(max_examples=60)
@given(positions, st.randoms())
def test_swapping_unseen_cards_changes_no_reply(match, rng):
    game = new_game("player", "careful", Mode.RANKED, None)
    replies = [
        Match.of(game._replace(match=position).table()).model_dump(exclude={"elapsed_ms"})
        for position in (match, swap_unseen(match, PLAYER, rng))
    ]
    assert replies[0] == replies[1]
    assert replies[0]["cards"] == [card.code for card in match.hand.cards[PLAYER]]
