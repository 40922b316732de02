"""A whole match as readable JSON. Every released format must stay importable."""

import json
from typing import Annotated, Any, Literal, Self

from pydantic import Field, StrictBool, field_validator, model_validator

from gin_rummy.engine import moves
from gin_rummy.engine.cards import Card
from gin_rummy.engine.moves import Move, Play, Source
from gin_rummy.game import modes, transcripts
from gin_rummy.game.record import COMPUTER, PLAYER
from gin_rummy.opponents.choice import Reason
from gin_rummy.wire.base import (
    CanonicalCard,
    MatchNumber,
    Mode,
    Moment,
    OpponentId,
    Reply,
    Seat,
    WholeNumber,
    example,
    milliseconds_of,
    moment_of,
    moment_or_none,
)
from gin_rummy.wire.limits import REASON_LENGTH, TRANSCRIPT_HANDS, TRANSCRIPT_MOVES
from gin_rummy.wire.matches import require_number_for_mode
from gin_rummy.wire.moves import Action, Grounds, move_fields, move_from, reason_fields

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

    def entry(self) -> transcripts.Entry:
        seat = PLAYER if self.seat is Seat.YOU else COMPUTER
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


def hands_of(transcript: transcripts.Transcript, viewer: moves.Seat) -> list[list[TranscriptMove]]:
    return [
        [TranscriptMove(**move_fields(played, viewer), **reason_fields(reason)) for played, reason in hand]
        for hand in transcript.hands
    ]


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
    opponent: OpponentId
    mode: Mode
    number: MatchNumber | None = None
    seed: str = Field(pattern="^[A-Za-z0-9_-]{1,64}$")
    version: Annotated[int, Field(ge=0, le=_HIGHEST_VERSION), WholeNumber]
    assisted: StrictBool
    abandoned: StrictBool = False
    """Whether a restart ended the match."""
    started_at: Moment
    finished_at: Moment | None = None
    hands: list[Annotated[list[TranscriptMove], Field(fail_fast=True)]] = Field(min_length=1, fail_fast=True)
    """The moves of each hand dealt. Undone moves are left out."""

    @model_validator(mode="before")
    @classmethod
    def _check_format_and_length(cls, data: Any) -> Any:  # noqa: ANN401 (any JSON)
        """Before any move is read, so that a refusal is quick and names the real cause."""
        if isinstance(data, dict) and data.get("kind") == "gin-rummy-saves":
            raise ValueError("this is a save file of the page, not a transcript: import it under Menu, Saved matches")
        if not isinstance(data, dict) or "format" not in data:
            raise ValueError("this is not a transcript, which is a JSON object with a format")
        if data["format"] != FORMAT or isinstance(data["format"], bool):
            raise ValueError(
                f"this release reads transcripts of format {FORMAT}, not {json.dumps(data['format'])[:20]}"
            )
        if data.get("mode") == modes.Mode.FRIEND:
            raise ValueError("a friend match belongs to two players, and can't be imported")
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
        return self

    @classmethod
    def of(cls, transcript: transcripts.Transcript) -> "Transcript":
        # Not validated: the limits are for what comes in, and a match of any length can be exported.
        return cls.model_construct(
            format=1,
            opponent=OpponentId(transcript.opponent),
            mode=Mode(transcript.mode),
            number=transcript.number,
            seed=transcript.seed,
            version=transcript.version,
            assisted=transcript.assisted,
            abandoned=transcript.abandoned,
            started_at=moment_of(transcript.started_at),
            finished_at=moment_or_none(transcript.finished_at),
            hands=hands_of(transcript, PLAYER),
        )

    def parsed(self) -> transcripts.Transcript:
        return transcripts.Transcript(
            opponent=self.opponent.value,
            mode=modes.Mode(self.mode),
            number=self.number,
            seed=self.seed,
            version=self.version,
            assisted=self.assisted,
            abandoned=self.abandoned,
            started_at=milliseconds_of(self.started_at),
            finished_at=None if self.finished_at is None else milliseconds_of(self.finished_at),
            hands=[[move.entry() for move in hand] for hand in self.hands],
        )
