"""Sparring partners: simple, contrasting styles to measure a bot against."""

from gin_rummy.engine.cards import Card
from gin_rummy.engine.draws import meld_makers
from gin_rummy.engine.moves import Discard, Move, Phase
from gin_rummy.engine.showdown import KNOCK_LIMIT
from gin_rummy.engine.solver import least_deadwood
from gin_rummy.engine.view import View
from gin_rummy.opponents.dice import roll
from gin_rummy.opponents.lookahead import outlook
from gin_rummy.opponents.plain_moves import DRAW_STOCK, TAKE_UPCARD, deadwood_with_upcard, knock_with, upcard_meld

PATIENT_KNOCKING_TURNS = 6
_MOVES_A_ROUND = 4
# The most that one draw can undo: a discard leaving this much more than the lightest has broken a meld for nothing.
_WIDEST_SACRIFICE = 10


def baseline(view: View) -> Move:
    """Take an upcard that melds, throw the highest deadwood, and knock as soon as possible."""
    if view.phase is Phase.DRAW:
        return TAKE_UPCARD if meld_makers(view.cards.mask) & view.discard_pile[-1].bit else DRAW_STOCK
    options = view.discard_options()
    least = min(options.values())
    tied = [card for card, deadwood in options.items() if deadwood == least]
    card = tied[int(roll(view) * len(tied))]
    return knock_with(view, card) if least <= KNOCK_LIMIT else Discard(card)


def patient(view: View) -> Move:
    """Look one draw ahead, knock through the sixth turn, and then play for gin."""
    turn = len(view.history) // _MOVES_A_ROUND + 1
    return _look_ahead(view, KNOCK_LIMIT if turn <= PATIENT_KNOCKING_TURNS else 0)


def gin_only(view: View) -> Move:
    """Look one draw ahead, and knock only with gin."""
    return _look_ahead(view, knock_limit=0)


def _look_ahead(view: View, knock_limit: int) -> Move:
    if view.phase is Phase.DRAW:
        lets_it_knock = deadwood_with_upcard(view) <= knock_limit < least_deadwood(view.cards.mask)
        return TAKE_UPCARD if lets_it_knock or upcard_meld(view) else DRAW_STOCK
    options = view.discard_options()
    lightest = min(options, key=options.__getitem__)
    if options[lightest] <= knock_limit:
        return knock_with(view, lightest)

    held, unseen = view.cards.mask, view.unseen_cards.mask

    def after_next_draw(card: Card) -> tuple[float, int]:
        return outlook(held ^ card.bit, unseen).expected_deadwood, -card.rank

    heaviest = options[lightest] + _WIDEST_SACRIFICE
    return Discard(min((card for card in options if options[card] <= heaviest), key=after_next_draw))
