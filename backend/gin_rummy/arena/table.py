"""Playing pairs of matches in one process, and telling a bot's author what went wrong."""

import random
import sys
import traceback
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from time import process_time_ns
from typing import NamedTuple

from gin_rummy.arena.errors import ArenaError, describe
from gin_rummy.arena.players import Bot, new_bot
from gin_rummy.arena.tally import ErrorTally, SideTally, Tally
from gin_rummy.engine.errors import IllegalMove
from gin_rummy.engine.match import Match, apply, new_match, next_hand
from gin_rummy.engine.moves import Discard, Draw, Knock, Move, Phase, Play, Seat, Source
from gin_rummy.opponents.choice import Choice

# Two bots that never knock would deal for ever.
MOST_CANCELED_IN_A_ROW = 1000


class PlayedMatch(NamedTuple):
    seed: str
    a_seat: Seat
    answers: list[Move | Choice]
    """Both sides' moves, as their bots gave them."""


Observer = Callable[[PlayedMatch], ErrorTally]
"""Is shown each finished match, and returns the errors that it finds in A's moves."""


class _Entrant(NamedTuple):
    name: str
    bot: Bot
    tally: SideTally
    answers: list[Move | Choice]
    """The match's, which both sides add to."""


def play_pairs(names: tuple[str, str], seed: int, pairs: range, observer: Observer | None = None) -> Tally:
    """Play each numbered pair: the same deals twice, with the seats swapped."""
    tally = Tally()
    # What a bot prints must not end up in the report.
    with redirect_stdout(sys.stderr):
        for pair in pairs:
            wins = sum(_play_match(names, f"arena-{seed}-{pair}", a_seat, tally, observer) for a_seat in Seat)
            tally.pairs[wins] += 1
    return tally


def _play_match(names: tuple[str, str], seed: str, a_seat: Seat, tally: Tally, observer: Observer | None) -> bool:
    """Play one match into the tally, and say whether A won it."""
    # Fresh bots and a fresh stream for those that use `random`: no match depends on what its process played before.
    random.seed(f"bots:{seed}:{a_seat:d}")
    played = PlayedMatch(seed, a_seat, [])
    a, b = (_Entrant(name, new_bot(name), side, played.answers) for name, side in zip(names, tally.sides, strict=True))
    seats = (a, b) if a_seat is Seat.FIRST else (b, a)

    match = _play_hand(new_match(seed), seats)
    canceled_in_a_row = 0
    while match.winner is None:
        canceled_in_a_row = canceled_in_a_row + 1 if match.results[-1].winner is None else 0
        if canceled_in_a_row >= MOST_CANCELED_IN_A_ROW:
            raise ArenaError(f"Neither side knocked in {canceled_in_a_row} hands in a row, so match {seed} can't end.")
        match = _play_hand(next_hand(match), seats)

    tally.hands += len(match.results)
    for result in match.results:
        if result.winner is not None:
            seats[result.winner].tally.points += result.points
            seats[result.winner].tally.hands_won[result.outcome] += 1
    if observer:
        tally.a_errors.add(observer(played))
    return match.winner is a_seat


def _play_hand(match: Match, seats: Sequence[_Entrant]) -> Match:
    while match.hand.phase is not Phase.HAND_OVER:
        entrant = seats[match.turn]
        match, draw_ns = _play_move(match, entrant)
        match, discard_ns = _play_move(match, entrant)
        entrant.tally.turn_times[round((draw_ns + discard_ns) / 1000)] += 1
    return match


def _play_move(match: Match, entrant: _Entrant) -> tuple[Match, int]:
    """The match after the bot's move, and the nanoseconds of CPU time that it thought for."""
    view = match.view()
    started = process_time_ns()
    try:
        answer = entrant.bot(view)
    except (Exception, SystemExit) as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        fault = f"raised {describe(error)} ({frame.filename}, line {frame.lineno})"
        raise _fault(entrant, fault, match) from error
    elapsed = process_time_ns() - started

    move = answer.move if isinstance(answer, Choice) else answer
    if not isinstance(move, Draw | Discard | Knock):
        raise _fault(entrant, f"returned {answer!r}, which is no Draw, Discard or Knock.", match)
    entrant.answers.append(answer)
    try:
        return apply(match, move), elapsed
    except IllegalMove as error:
        raise _fault(entrant, f"made an illegal move, {move_text(move)}: {error}", match) from error


def _fault(entrant: _Entrant, fault: str, match: Match) -> ArenaError:
    view = match.view()
    position = {
        "match": f"{match.seed}, hand {view.hand_number}, {view.seat.name.lower()} seat, to {view.phase}",
        "score": f"{view.score} to {view.other_score}",
        "cards": view.cards,
        "just taken": view.locked_card or "nothing",
        "pile": " ".join(map(str, view.discard_pile)) or "empty",
        "stock": f"{view.stock_count} cards",
        "moves": ", ".join(map(_play_text, view.history)) or "none",
    }
    return ArenaError("\n".join([f"{entrant.name} {fault}", *(f"  {key}: {text}" for key, text in position.items())]))


def move_text(move: Move) -> str:
    if isinstance(move, Draw):
        return f"draw {move.source}"
    if isinstance(move, Discard):
        return f"discard {move.card}"
    melds = " ".join(f"[{' '.join(map(str, meld))}]" for meld in move.melds)
    return f"knock with discard {move.card} and melds {melds or '[]'}"


def _play_text(played: Play) -> str:
    if isinstance(played.move, Draw):
        return f"take {played.card}" if played.move.source is Source.UPCARD else f"draw {played.card or '?'}"
    return move_text(played.move)
