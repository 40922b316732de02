"""A whole match as readable JSON. Every released format must stay importable."""

import json
from functools import lru_cache
from typing import Annotated, Any, Literal, Self

from pydantic import Field, StrictBool, field_validator, model_validator

from gin_rummy.engine import moves
from gin_rummy.engine.cards import Card
from gin_rummy.engine.moves import Move, Play, Source
from gin_rummy.game import importing, transcripts
from gin_rummy.game.lines import MOST_UNDONE
from gin_rummy.game.modes import Mode
from gin_rummy.game.record import FRIEND, Forfeit
from gin_rummy.opponents.choice import Reason
from gin_rummy.wire.base import (
    AnyMode,
    AnyOpponent,
    CanonicalCard,
    MatchId,
    MatchNumber,
    Moment,
    Reply,
    Seat,
    Seed,
    WholeNumber,
    example,
    milliseconds_of,
    moment_of,
    moment_or_none,
    seat_of,
    seat_or_none,
)
from gin_rummy.wire.limits import REASON_LENGTH, TRANSCRIPT_HANDS, TRANSCRIPT_MOVES
from gin_rummy.wire.moves import Action, Grounds, move_fields, move_from, reason_fields
from gin_rummy.wire.starting import require_number_for_mode

FORMAT = 1
# Far below the most that a move may send, so that an imported match has room to go on.
_HIGHEST_VERSION = 10**9

# The lists stop at their first fault, as describing every fault of a large file takes seconds.
_Meld = Annotated[list[CanonicalCard], Field(max_length=13, fail_fast=True)]


class TranscriptMove(Reply):
    """A move. A draw needs its `source`, and a discard or a knock its `card`."""

    seat: Seat
    action: Action
    card: CanonicalCard | None = None
    source: Source | None = None
    melds: list[_Meld] = Field(default=[], max_length=10, fail_fast=True)
    reason: str | None = Field(default=None, max_length=REASON_LENGTH)
    grounds: Grounds | None = None

    @model_validator(mode="after")
    def _check_complete(self) -> Self:
        self._move()
        return self

    def entry(self, first_seat: Seat) -> transcripts.Entry:
        seat = _seat_in_engine(self.seat, first_seat)
        return transcripts.Entry(
            Play(seat, self._move(), None if self.card is None else Card(self.card)), self._reason()
        )

    def _move(self) -> Move:
        return move_from(self.action, self.source, self.card, self.melds)

    def _reason(self) -> Reason | None:
        if self.reason is None:
            return None
        if self.grounds is None:
            return Reason(self.reason, code="")
        return Reason(self.reason, self.grounds.code, tuple(map(Card, self.grounds.cards)), self.grounds.figures)


def _exported(played: Play, reason: Reason | None, viewer: moves.Seat) -> TranscriptMove:
    if reason is None:
        return _unexplained(played, viewer)
    return TranscriptMove(**move_fields(played, viewer), **reason_fields(reason))


@lru_cache(maxsize=2048)
def _unexplained(played: Play, viewer: moves.Seat) -> TranscriptMove:
    """Shares the few distinct moves, so that the longest match exports in little memory."""
    return TranscriptMove(**move_fields(played, viewer))


def _seat_in_engine(seat: Seat, first_seat: Seat) -> moves.Seat:
    return moves.Seat.FIRST if seat is first_seat else moves.Seat.SECOND


class Transcript(Reply):
    """A match's seed and moves, which replay with no opponent code."""

    model_config = example(
        {
            "format": FORMAT,
            "opponent": "learner",
            "mode": "numbered",
            "number": 7,
            "seed": "match-7",
            "version": 2,
            "assisted": False,
            "abandoned": False,
            "started_at": "2026-03-14T19:30:00Z",
            "finished_at": None,
            "hands": [[{"seat": "you", "action": "draw", "source": "stock"}]],
        }
    )

    format: Literal[1]
    opponent: AnyOpponent = FRIEND
    mode: AnyMode
    number: MatchNumber | None = None
    seed: Seed
    first_seat: Seat = Seat.YOU
    """Who leads the odd hands. Against the computer it is you."""
    version: Annotated[int, Field(ge=0, le=_HIGHEST_VERSION), WholeNumber]
    assisted: StrictBool = False
    abandoned: StrictBool = False
    """Whether a restart ended the match."""
    winner: Seat | None = None
    forfeit: Forfeit | None = None
    """How a friend match was won, if not by points."""
    undone: list[Annotated[str, Field(pattern="^[0-9a-f]{8}$")]] = Field(default=[], max_length=MOST_UNDONE)
    """Digests of the latest moves that were taken back, by which an upload is told from a fork."""
    started_at: Moment
    finished_at: Moment | None = None
    hands: list[Annotated[list[TranscriptMove], Field(fail_fast=True)]] = Field(min_length=1, fail_fast=True)
    """The moves of each hand dealt. Undone moves are left out."""

    @model_validator(mode="before")
    @classmethod
    def _check_format_and_length(cls, data: Any) -> Any:  # noqa: ANN401 (any JSON)
        """Refuses the wrong kind of file, or one too long, before any move is read."""
        if isinstance(data, dict) and data.get("kind") == "gin-rummy-saves":
            raise ValueError("this is a save file of the page, not a transcript: import it under Settings, Your player")
        if not isinstance(data, dict) or "format" not in data:
            raise ValueError("this is not a transcript, which is a JSON object with a format")
        if data["format"] != FORMAT or isinstance(data["format"], bool):
            raise ValueError(
                f"this release reads transcripts of format {FORMAT}, not {json.dumps(data['format'])[:20]}"
            )
        hands = data.get("hands")
        if isinstance(hands, list):
            if len(hands) > TRANSCRIPT_HANDS:
                raise ValueError(f"a transcript has at most {TRANSCRIPT_HANDS} hands")
            if sum(len(moves) for moves in hands if isinstance(moves, list)) > TRANSCRIPT_MOVES:
                raise ValueError(f"a transcript has at most {TRANSCRIPT_MOVES:,} moves")
        return data

    @field_validator("started_at", "finished_at")
    @classmethod
    def _check_since_1970(cls, moment: Moment | None) -> Moment | None:
        if moment is not None and milliseconds_of(moment) < 0:
            raise ValueError("no match is older than 1970")
        return moment

    @model_validator(mode="after")
    def _check_number(self) -> Self:
        require_number_for_mode(self.mode, self.number)
        if (self.mode == Mode.FRIEND) != (self.opponent == FRIEND):
            raise ValueError("a match against the computer needs its opponent, and a friend match has none")
        return self

    @classmethod
    def of(cls, transcript: transcripts.Transcript, viewer: moves.Seat = moves.Seat.FIRST) -> "Transcript":
        # Not validated: the limits are for what comes in, and a match of any length can be exported.
        return cls.model_construct(
            format=1,
            opponent=transcript.opponent,
            mode=transcript.mode.value,
            number=transcript.number,
            seed=transcript.seed,
            first_seat=seat_of(moves.Seat.FIRST, viewer),
            version=transcript.version,
            assisted=transcript.assisted,
            abandoned=transcript.abandoned,
            winner=seat_or_none(transcript.winner, viewer),
            forfeit=transcript.forfeit,
            undone=transcript.undone.split(),
            started_at=moment_of(transcript.started_at),
            finished_at=moment_or_none(transcript.finished_at),
            hands=[[_exported(*entry, viewer) for entry in hand] for hand in transcript.hands],
        )

    def parsed(self) -> transcripts.Transcript:
        return transcripts.Transcript(
            opponent=self.opponent,
            mode=Mode(self.mode),
            number=self.number,
            seed=self.seed,
            version=self.version,
            assisted=self.assisted,
            abandoned=self.abandoned,
            winner=None if self.winner is None else _seat_in_engine(self.winner, self.first_seat),
            forfeit=self.forfeit,
            undone=" ".join(self.undone),
            started_at=milliseconds_of(self.started_at),
            finished_at=None if self.finished_at is None else milliseconds_of(self.finished_at),
            hands=[[move.entry(self.first_seat) for move in hand] for hand in self.hands],
        )


class Upload(Transcript):
    """A transcript, with what a server that has lost its match needs besides."""

    fork_of: MatchId | None = None
    """As the match has it."""
    imported_hands: Annotated[int, Field(ge=0, le=TRANSCRIPT_HANDS), WholeNumber] | None = None
    """As the match has it."""
    sent_at: Moment | None = None
    """The present, by the clock that `started_at` is on. The times are then moved onto the server's."""

    def on_time(self, now: int) -> transcripts.Transcript:
        transcript = self.parsed()._replace(fork_of=self.fork_of, imported_hands=self.imported_hands)
        return importing.on_time(transcript, now, None if self.sent_at is None else milliseconds_of(self.sent_at))
