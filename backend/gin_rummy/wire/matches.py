"""A match as its player sees it."""

from enum import StrEnum
from functools import lru_cache
from typing import Any, Self

from pydantic import Field, model_validator

from gin_rummy.engine import moves as engine
from gin_rummy.engine.hand import HandResult
from gin_rummy.engine.melds import best_layout
from gin_rummy.engine.showdown import KNOCK_LIMIT, Outcome
from gin_rummy.engine.shuffle import commitment
from gin_rummy.engine.view import View
from gin_rummy.game import modes
from gin_rummy.game.record import Entropy, Record, begin
from gin_rummy.wire.base import (
    CardCode,
    MatchNumber,
    Mode,
    Moment,
    OpponentId,
    Reply,
    Request,
    Seat,
    codes,
    example,
    moment_of,
    seat_or_none,
)
from gin_rummy.wire.layouts import KnockOption, Layout, layout_fields
from gin_rummy.wire.moves import Move, move_of
from gin_rummy.wire.records import MatchRecords


def require_number_for_mode(mode: Mode, number: int | None) -> None:
    if mode is Mode.NUMBERED and number is None:
        raise ValueError("a Numbered match needs its number")
    if mode is not Mode.NUMBERED and number is not None:
        raise ValueError(f'a number goes with the mode "numbered", not "{mode}"')


class NewMatch(Request):
    model_config = example({"opponent": "careful", "mode": "practice"})

    opponent: OpponentId
    mode: Mode = Mode.RANKED
    """Ranked can reach a Top 10. Practice and Numbered allow hints and undo."""
    number: MatchNumber | None = None
    """For a Numbered match: a number has the same deals for everyone."""

    @model_validator(mode="after")
    def _check_number(self) -> Self:
        require_number_for_mode(self.mode, self.number)
        return self

    def begun(self, now: int, entropy: Entropy) -> Record:
        return begin(self.opponent.value, modes.Mode(self.mode), self.number, now, entropy)


class Phase(StrEnum):
    """What the match waits for: `draw` a draw, `discard` a discard or a knock, and `hand_over` the next hand."""

    DRAW = "draw"
    DISCARD = "discard"
    HAND_OVER = "hand_over"
    MATCH_OVER = "match_over"
    ABANDONED = "abandoned"


class DiscardOption(Reply):
    card: CardCode
    deadwood: int
    """The least deadwood that this discard leaves."""


class Position(Layout):
    """The table as you see it, with your cards in a layout of least deadwood. No discard is assumed."""

    phase: Phase
    cards: list[CardCode] = Field(examples=[["AC", "2C", "3C", "2D", "5D", "5H", "8H", "9H", "TH", "5S"]])
    upcard: CardCode | None
    """Null when the discard pile is empty."""
    discard_pile: list[CardCode]
    """From the bottom to the upcard."""
    stock_count: int = Field(examples=[31])
    locked_card: CardCode | None
    """The upcard that you just took, which can't be this turn's discard."""
    known_cards: list[CardCode]
    """The cards that the opponent took from the pile and still holds."""
    discard_options: list[DiscardOption]
    """In the discard phase, each legal discard."""
    knock_options: list[KnockOption]
    """In the discard phase, each legal declaration that differs in discard, deadwood or layoffs, smallest first."""


def position_fields(view: View) -> dict[str, Any]:
    discards = view.discard_options()
    may_knock = any(left <= KNOCK_LIMIT for left in discards.values())
    return {
        **layout_fields(best_layout(view.cards)),
        "phase": view.phase.value,
        "cards": codes(view.cards),
        "upcard": None if view.upcard is None else view.upcard.code,
        "discard_pile": codes(view.discard_pile),
        "stock_count": view.stock_count,
        "locked_card": view.locked_card.code if view.locked_card and view.turn is view.seat else None,
        "known_cards": codes(view.known_cards),
        "discard_options": [{"card": card.code, "deadwood": left} for card, left in discards.items()],
        "knock_options": [KnockOption.of(option) for option in view.knock_options()] if may_knock else [],
    }


class Score(Reply):
    you: int
    opponent: int


class HandSummary(Reply):
    number: int = Field(examples=[1])
    outcome: Outcome
    knocker: Seat | None
    """Null when the hand was canceled."""
    winner: Seat | None
    """Null when the hand was canceled."""
    points: int = Field(examples=[14])


@lru_cache(maxsize=4096)
def summary_of(result: HandResult, viewer: engine.Seat) -> HandSummary:
    """Cached, so that a reply costs little more in the fiftieth hand than in the first."""
    return HandSummary(
        number=result.number,
        outcome=result.outcome,
        knocker=seat_or_none(result.knocker, viewer),
        winner=seat_or_none(result.winner, viewer),
        points=result.points,
    )


def play_fields(record: Record, seat: engine.Seat, now: int) -> dict[str, Any]:
    """What any match tells a seat. Every card comes from the seat's `View`, so none can leak."""
    view, has_ended = record.match.view(seat), record.finished_at is not None
    fields = position_fields(view)
    if has_ended:
        fields.update(phase="abandoned" if record.abandoned else "match_over", discard_options=[], knock_options=[])
    return fields | {
        "id": record.id,
        "version": record.version,
        "score": Score(you=view.score, opponent=view.other_score),
        "winner": seat_or_none(record.winner, seat),
        "hand_number": view.hand_number,
        "hands": [summary_of(result, seat) for result in view.results],
        "moves": [move_of(played, seat) for played in view.history],
        "started_at": moment_of(record.started_at),
        "elapsed_ms": record.elapsed_ms(now),
        "commitment": commitment(record.match.seed),
        "seed": record.match.seed if has_ended else None,
    }


class PlaySoFar(Reply):
    """How a match of either kind stands."""

    score: Score
    winner: Seat | None
    hand_number: int = Field(examples=[1])
    hands: list[HandSummary]
    """The finished hands."""
    moves: list[Move]
    """The current hand's moves, in order."""
    started_at: Moment
    elapsed_ms: int
    """By the server's clock, from the first deal until now or until the match ended."""
    commitment: str
    """The SHA-256 of the seed, in hex."""
    seed: str | None
    """Null until the match has ended."""


class _Heading(Position):
    """Apart, to keep these fields ahead of `PlaySoFar`'s: generated clients take arguments in that order."""

    id: str = Field(examples=["5f0c2b7e9a1d4c36b8e47f20d3a9c615"])
    opponent: OpponentId
    mode: Mode
    number: int | None
    version: int = Field(examples=[1])
    """Rises by one with each move, next hand, undo or restart."""
    assisted: bool
    """Whether a hint or an undo was used, so that a win sets no record."""
    imported: bool


class Match(PlaySoFar, _Heading):
    """A match, with the opponent's answer to your last move already played."""

    records: MatchRecords | None
    """Null until you win."""

    @classmethod
    def of(cls, record: Record, seat: engine.Seat, now: int) -> Self:
        return cls(
            opponent=OpponentId(record.opponent),
            mode=Mode(record.mode),
            number=record.number,
            assisted=record.assisted,
            imported=record.imported_hands is not None,
            records=None if record.gains is None else MatchRecords.of(record.gains),
            **play_fields(record, seat, now),
        )


class MatchPage(Reply):
    items: list[Match]
    """Newest first."""
    next_cursor: str | None
    """Send it as `cursor` for the next page. Null on the last."""
