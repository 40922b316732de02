"""Each compiled player makes the moves of the real one, so that what is learned or measured against it holds."""

import numpy as np
import pytest

from gin_rummy import Choice, Knock, Phase, Seat, apply, new_match
from gin_rummy.arena.players import new_bot
from gin_rummy.engine.shuffle import shuffled_deck
from gin_rummy.opponents.dice import roll
from training import rules, styles, twins

pytestmark = pytest.mark.slow
KINDS = {
    "learner": styles.LEARNER,
    "careful": styles.CAREFUL,
    "baseline": styles.BASELINE,
    "patient": styles.PATIENT,
    "gin-only": styles.GIN_ONLY,
}


def after_move(match, bot):
    answer = bot(match.view())
    return apply(match, answer.move if isinstance(answer, Choice) else answer)


@pytest.mark.parametrize("name", KINDS)
def test_a_twin_plays_whole_hands_as_the_real_player_does(name):
    bot, knocks = new_bot(name), 0
    for number in range(100):
        match, (table,) = new_match(f"twins-{number}"), np.zeros(1, rules.TABLE)
        table["deck"] = [card.index for card in shuffled_deck(match.seed, 1)]
        table["style"] = styles.fixed_style(KINDS[name])
        rules.deal(table)
        while match.phase is Phase.DRAW:
            drawn = after_move(match, bot)
            twins.play_turn(table, roll(match.view()), roll(drawn.view()))
            match = after_move(drawn, bot)
            assert table["hands"].tolist() == [cards.mask for cards in match.hand.cards]
            assert table["hand_over"] == (match.phase is not Phase.DRAW)
        assert table["points"] == match.score[Seat.FIRST] - match.score[Seat.SECOND]
        knocks += isinstance(match.hand.history[-1].move, Knock)
    assert knocks > 30
