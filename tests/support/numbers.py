"""Finds Numbered matches that end as a test needs, so that no test depends on how Learner is tuned."""

from functools import cache
from itertools import count

from gin_rummy import Discard, Draw, Phase, Seat, Source, apply, deadwood, new_match, next_hand, opponent


def sensible_move(view):
    """The same choices as `client.sensible_move`, without a server."""
    if view.phase is Phase.DRAW:
        return Draw(Source.UPCARD if deadwood(view.cards | view.upcard) <= deadwood(view.cards) else Source.STOCK)
    if knocks := view.knock_options():
        return knocks[0].move
    options = view.discard_options()
    return Discard(min(options, key=options.get))


@cache
def played_against_learner(number):
    match, learner = new_match(f"match-{number}"), opponent("learner")
    while match.phase is not Phase.MATCH_OVER:
        if match.phase is Phase.HAND_OVER:
            match = next_hand(match)
        view = match.view()
        match = apply(match, sensible_move(view) if view.seat is Seat.FIRST else learner(view).move)
    return match


def number_where(wanted):
    return next(number for number in count(1) if wanted(played_against_learner(number)))


def number_won_in(hands):
    return number_where(lambda match: match.winner is Seat.FIRST and len(match.results) == hands)
