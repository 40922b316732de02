"""Finished hands for the coach's tests and its benchmark."""

from gin_rummy import Phase, apply


def play_out(dealt, players):
    """The moves that two functions from a view to a choice make in a hand, and the match after them."""
    match, moves = dealt, []
    while match.hand.phase is not Phase.HAND_OVER:
        moves.append(players[match.turn](match.view()).move)
        match = apply(match, moves[-1])
    return moves, match
