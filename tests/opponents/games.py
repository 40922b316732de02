"""Real play for the opponents' tests."""

from functools import cache

from gin_rummy import Choice, Discard, Draw, Phase, Source, apply, new_match, opponent
from gin_rummy.arena.sparring import baseline, gin_only
from tests.support.positions import dealt


@cache
def decisions(name, hands):
    """Each view that an opponent met in this many hands, with its choice. Its rival is by turns quick and slow."""
    choose, seen = opponent(name), []
    for number in range(hands):
        match, seat, rival = new_match(f"decisions-{number}"), number % 2, (baseline, gin_only)[number // 2 % 2]
        while match.hand.phase is not Phase.HAND_OVER:
            view = match.view()
            answer = choose(view) if view.seat == seat else rival(view)
            if isinstance(answer, Choice):
                seen.append((view, answer))
                answer = answer.move
            match = apply(match, answer)
    return seen


def after_drawing(cards, drawn, second="", upcard=""):
    """A first turn on which the leader has drawn a given card from the stock."""
    return apply(dealt(cards, second, upcard, stock=drawn), Draw(Source.STOCK))


def after_idle_turns(match, turns):
    """The match after turns that each throw back the card drawn from the stock."""
    for _ in range(turns):
        drawn = match.hand.stock[0]
        match = apply(apply(match, Draw(Source.STOCK)), Discard(drawn))
    return match
