"""Views as arrays and moves as numbers. The environment and the arena share this, so an agent sees the same in both."""

from collections.abc import Callable
from operator import index
from typing import SupportsIndex, TypedDict

import numpy as np
from numpy.typing import NDArray

from gin_rummy.engine.cards import DECK, CardSet
from gin_rummy.engine.errors import IllegalMove
from gin_rummy.engine.hand import HAND_SIZE
from gin_rummy.engine.match import WINNING_SCORE
from gin_rummy.engine.melds import best_layout
from gin_rummy.engine.moves import Discard, Draw, Knock, Move, Phase, Source
from gin_rummy.engine.showdown import KNOCK_LIMIT
from gin_rummy.engine.view import View

_DRAWS = (Draw(Source.STOCK), Draw(Source.UPCARD))
_DISCARDS = len(_DRAWS)
_KNOCKS = _DISCARDS + len(DECK)
ACTIONS = _KNOCKS + len(DECK)
"""The stock, the upcard, a discard of each card, and a knock with each."""
OBSERVATION_SIZE = 7 * len(DECK) + 5
_FULL_STOCK = len(DECK) - 2 * HAND_SIZE - 1
_MOST_DEADWOOD = 110


class Observation(TypedDict):
    observation: NDArray[np.float32]
    action_mask: NDArray[np.int8]


def observation_of(view: View) -> Observation:
    layout, upcard = best_layout(view.cards), CardSet(view.discard_pile[-1:])
    discards = [played for played in view.history if not isinstance(played.move, Draw)]
    planes = (
        view.cards,
        layout.deadwood_cards,
        upcard,
        CardSet(view.discard_pile),
        view.known_cards,
        CardSet(played.card for played in discards if played.card and played.seat != view.seat),
        view.unseen_cards,
    )
    figures = (
        view.phase is Phase.DISCARD and view.turn == view.seat,
        layout.deadwood / _MOST_DEADWOOD,
        view.stock_count / _FULL_STOCK,
        min(view.score / WINNING_SCORE, 1),
        min(view.other_score / WINNING_SCORE, 1),
    )
    flags = [cards.mask >> card.index & 1 for cards in planes for card in DECK]
    return Observation(observation=np.array([*flags, *figures], np.float32), action_mask=_action_mask(view))


def _action_mask(view: View) -> NDArray[np.int8]:
    mask = np.zeros(ACTIONS, np.int8)
    mask[:_DISCARDS] = view.phase is Phase.DRAW and view.turn == view.seat
    for card, deadwood in view.discard_options().items():
        mask[_DISCARDS + card.index], mask[_KNOCKS + card.index] = 1, deadwood <= KNOCK_LIMIT
    return mask


def move_of(view: View, action: SupportsIndex) -> Move:
    """The move that an action stands for. A knock declares the least deadwood."""
    number = index(action)
    if not 0 <= number < ACTIONS:
        raise IllegalMove(f"There is no action {number}: they run from 0 to {ACTIONS - 1}.")
    if number < _DISCARDS:
        return _DRAWS[number]
    card = DECK[(number - _DISCARDS) % len(DECK)]
    return Discard(card) if number < _KNOCKS else Knock(card, best_layout(view.cards - card).melds)


def action_of(move: Move) -> int:
    """The action for a move, which keeps a knock's discard but not its melds."""
    if isinstance(move, Draw):
        return _DRAWS.index(move)
    return (_DISCARDS if isinstance(move, Discard) else _KNOCKS) + move.card.index


def as_bot(agent: Callable[[Observation], SupportsIndex]) -> Callable[[View], Move]:
    """An agent, which answers an observation with an action, as a bot for the arena."""
    return lambda view: move_of(view, agent(observation_of(view)))
