"""Moves that no good player makes, told from the cards alone."""

from gin_rummy import Discard, Draw, Knock, Phase, Source, deadwood
from gin_rummy.engine.draws import draws_to, most_melded
from gin_rummy.opponents.plain_moves import deadwood_with_upcard


def absurdities(decisions):
    """Names each such move among one seat's views and moves, which are in order."""
    following = [move for _, move in decisions[1:]] + [None]
    for (view, move), then in zip(decisions, following, strict=False):
        if name := _in_draw(view, move, then) if view.phase is Phase.DRAW else _in_discard(view, move):
            yield name


def _in_draw(view, move, then):
    has_gin = deadwood_with_upcard(view) == 0
    if move == Draw(Source.STOCK):
        return "passed gin" if has_gin else None
    kept = (view.cards | view.upcard) - then.card
    more_outs = len(draws_to(kept, view.unseen_cards).outs) > len(draws_to(view.cards, view.unseen_cards).outs)
    return None if has_gin or more_outs or deadwood(kept) < deadwood(view.cards) else "took a useless upcard"


def _in_discard(view, move):
    options = view.discard_options()
    if min(options.values()) == 0 and not (isinstance(move, Knock) and options[move.card] == 0):
        return "passed gin"
    melded = {card: most_melded((view.cards - card).mask) for card in options}
    whole = [card for card in options if melded[card] == max(melded.values()) or options[card] == min(options.values())]
    if not isinstance(move, Discard) or move.card in whole or view.is_last_turn:
        return None
    gin_cards = {card: len(draws_to(view.cards - card, view.unseen_cards).gin_cards) for card in (move.card, *whole)}
    return None if all(gin_cards[move.card] > gin_cards[card] for card in whole) else "broke a meld for nothing"
