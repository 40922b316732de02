"""How moves, reasons and results are written in the database. Released text must stay readable for ever.

A move is `stock`, `upcard`, a discard (`KD`) or a knock (`KD:AC-2C-3C/5D-5H-5S`). A result is
`number:outcome:knocker:winner:points:turns`, with `-` for no seat.
"""

import json
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from gin_rummy.engine.cards import DECK, Card
from gin_rummy.engine.hand import HandResult
from gin_rummy.engine.moves import Discard, Draw, Knock, Move, Seat, Source
from gin_rummy.engine.showdown import Outcome
from gin_rummy.opponents.choice import Reason


class ExplainedMove(NamedTuple):
    move: Move
    reason: Reason | None = None


_PLAIN_MOVES: dict[str, Move] = {
    **{source.value: Draw(source) for source in Source},
    **{card.code: Discard(card) for card in DECK},
}
_SEATS = {"0": Seat.FIRST, "1": Seat.SECOND, "-": None}
_SEAT_SIGNS = {seat: sign for sign, seat in _SEATS.items()}


def write_move(move: Move) -> str:
    if isinstance(move, Draw):
        return move.source.value
    if isinstance(move, Discard):
        return move.card.code
    return f"{move.card}:" + "/".join("-".join(map(str, meld)) for meld in move.melds)


def read_move(text: str) -> Move:
    if text in _PLAIN_MOVES:
        return _PLAIN_MOVES[text]
    discard, melds = text.split(":")
    return Knock(Card(discard), [map(Card, meld.split("-")) for meld in melds.split("/")])


def write_moves(moves: Iterable[Move]) -> str:
    return " ".join(map(write_move, moves))


def read_moves(text: str) -> list[Move]:
    return [read_move(word) for word in text.split()]


def write_explained(moves: Iterable[ExplainedMove]) -> str:
    """A JSON list of `[move]` and `[move, sentence, code, cards, figures]`."""
    fields = [[write_move(move), *_reason_fields(reason)] for move, reason in moves]
    return json.dumps(fields, separators=(",", ":"), ensure_ascii=False)


def read_explained(text: str) -> list[ExplainedMove]:
    return [ExplainedMove(read_move(move), _reason(*rest) if rest else None) for move, *rest in json.loads(text)]


def _reason_fields(reason: Reason | None) -> list[Any]:
    return [] if reason is None else [reason.text, reason.code, list(map(str, reason.cards)), dict(reason.figures)]


def _reason(text: str, code: str, cards: list[str], figures: dict[str, float]) -> Reason:
    return Reason(text, code, tuple(map(Card, cards)), figures)


@lru_cache(maxsize=1024)
def write_results(results: tuple[HandResult, ...]) -> str:
    return " ".join(
        f"{number}:{outcome}:{_SEAT_SIGNS[knocker]}:{_SEAT_SIGNS[winner]}:{points}:{turns}"
        for number, outcome, knocker, winner, points, turns in results
    )


def read_results(text: str) -> tuple[HandResult, ...]:
    return tuple(map(_read_result, text.split()))


@lru_cache(maxsize=4096)
def _read_result(text: str) -> HandResult:
    number, outcome, knocker, winner, points, turns = text.split(":")
    return HandResult(int(number), Outcome(outcome), _SEATS[knocker], _SEATS[winner], int(points), int(turns))
