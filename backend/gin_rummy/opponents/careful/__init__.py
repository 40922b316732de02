"""Careful: a sound player who looks ahead, remembers the play, avoids feeding and fears an undercut."""

from gin_rummy.engine.draws import meld_makers
from gin_rummy.engine.moves import Discard, Phase
from gin_rummy.engine.showdown import KNOCK_LIMIT
from gin_rummy.engine.solver import least_deadwood
from gin_rummy.engine.view import View
from gin_rummy.opponents.careful import reasons
from gin_rummy.opponents.careful.judgement import rank_discards, safest_knock
from gin_rummy.opponents.choice import Choice, require_turn
from gin_rummy.opponents.inference import remember
from gin_rummy.opponents.plain_moves import (
    DRAW_STOCK,
    TAKE_UPCARD,
    deadwood_with_upcard,
    go_gin,
    leave_costly_meld,
    take_for_meld,
    upcard_meld,
)


def choose(view: View) -> Choice:
    require_turn(view)
    return _draw(view) if view.phase is Phase.DRAW else _discard(view)


def _draw(view: View) -> Choice:
    upcard, meld = view.discard_pile[-1], upcard_meld(view)
    if meld is not None:
        return take_for_meld(view, meld)
    if deadwood_with_upcard(view) <= KNOCK_LIMIT < least_deadwood(view.cards.mask):
        taken = view._replace(phase=Phase.DISCARD, cards=view.cards | upcard, locked_card=upcard)
        if safest_knock(taken, remember(view)).is_worth_it:
            return Choice(TAKE_UPCARD, reasons.took_to_knock(view))
    if meld_makers(view.cards.mask) & upcard.bit:
        return leave_costly_meld(view)
    return Choice(DRAW_STOCK, reasons.left_upcard(view))


def _discard(view: View) -> Choice:
    options = view.discard_options()
    lightest = min(options, key=options.__getitem__)
    if options[lightest] == 0:
        return go_gin(view, lightest)

    memory = remember(view)
    knock = safest_knock(view, memory) if options[lightest] <= KNOCK_LIMIT else None
    if knock and knock.is_worth_it:
        return Choice(knock.option.move, reasons.knocked(view, memory, knock))

    ranked = rank_discards(view, memory, options)
    reason = reasons.played_on(view, memory, knock, ranked[0]) if knock else reasons.discarded(view, memory, ranked)
    return Choice(Discard(ranked[0].card), reason)
