"""OpenSpiel's own simple bot, as a sparring partner.

That bot looks only at its cards and the upcard. So each decision is put to it as the first turn of a
fresh OpenSpiel game, dealt from the view, and the two programs' other rule differences never arise:
our engine scores the hand, and makes the layoffs that the bot never would.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

from gin_rummy.arena.errors import ArenaError
from gin_rummy.arena.sparring import baseline
from gin_rummy.engine.cards import DECK, Card, CardSet
from gin_rummy.engine.hand import HAND_SIZE
from gin_rummy.engine.moves import Discard, Knock, Move, Phase
from gin_rummy.engine.view import View
from gin_rummy.opponents.plain_moves import DRAW_STOCK, TAKE_UPCARD

_THEIR_SUITS = "SCDH"
_THEIR_DECK = tuple(sorted(DECK, key=lambda card: (_THEIR_SUITS.index(card.code[1]), card.rank)))
_THEIR_NUMBER = {card: number for number, card in enumerate(_THEIR_DECK)}


class OpenSpielBot:
    def __init__(self) -> None:
        try:
            import pyspiel
        except ImportError:
            raise ArenaError("The openspiel player needs the oracle extra: pip install open-spiel") from None
        self._rules = pyspiel.gin_rummy
        game = pyspiel.load_game("gin_rummy")
        self._undealt = game.new_initial_state()
        self._bot = pyspiel.make_simple_gin_rummy_bot(game.get_parameters(), 0)
        self._melds = self._rules.GinRummyUtils(13, 4, HAND_SIZE).int_to_meld

    def __call__(self, view: View) -> Move:
        self._bot.restart()
        if view.phase is Phase.DRAW:
            action = self._bot.step(self._deal(list(view.cards), view.discard_pile[-1]))
            return TAKE_UPCARD if action == self._rules.DRAW_UPCARD_ACTION else DRAW_STOCK
        move = self._discard_or_knock(view.cards)
        # OpenSpiel lets a taken upcard be thrown back. Here the next best card must go.
        return baseline(view) if move.card is view.locked_card else move

    def _deal(self, hand: Sequence[Card], upcard: Card) -> Any:  # noqa: ANN401 (OpenSpiel has no types)
        unread_hand = list(~(CardSet(hand) | upcard))[:HAND_SIZE]
        state = self._undealt.clone()
        for card in (*hand, *unread_hand, upcard):
            state.apply_action(_THEIR_NUMBER[card])
        return state

    def _discard_or_knock(self, cards: CardSet) -> Discard | Knock:
        *hand, eleventh = cards
        state = self._deal(hand, eleventh)
        state.apply_action(self._rules.DRAW_UPCARD_ACTION)
        action = self._bot.step(state)
        if action != self._rules.KNOCK_ACTION:
            return Discard(_THEIR_DECK[action])

        # A knock goes on with the discard, then one action for each meld, then a pass.
        actions = []
        while action != self._rules.PASS_ACTION:
            state.apply_action(action)
            action = self._bot.step(state)
            actions.append(action)
        discard, *melds, _ = actions
        numbers = (self._melds[meld - self._rules.MELD_ACTION_BASE] for meld in melds)
        return Knock(_THEIR_DECK[discard], ([_THEIR_DECK[number] for number in meld] for meld in numbers))


@cache
def openspiel_bot() -> OpenSpielBot:
    """One for the whole process: it remembers nothing between moves, and is slow to set up."""
    return OpenSpielBot()
