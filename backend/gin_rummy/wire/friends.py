"""A match between two players, as one of them sees it."""

from typing import Any, Literal, Self

from pydantic import Field

from gin_rummy.engine import moves as engine
from gin_rummy.game import friends, transcripts
from gin_rummy.game.friends import Friend
from gin_rummy.game.record import Record
from gin_rummy.wire.base import Moment, Reply, Seat, moment_of, moment_or_none, seat_of, seat_or_none
from gin_rummy.wire.matches import PlaySoFar, Position, play_fields
from gin_rummy.wire.transcripts import TranscriptMove, hands_of

IN_A_SENTENCE = "Your friend"
"""Never the name, which a client could take for part of the sentence: a card, say."""


class FriendMatch(PlaySoFar, Position):
    """A match between two players, from your side. It has no cards until the invitation is accepted."""

    phase: str = Field(examples=["draw"])  # type: ignore[assignment]
    """`inviting`, `draw`, `discard`, `hand_over` or `match_over`; `canceled` or `lapsed` if nobody joined."""
    id: str = Field(examples=["5f0c2b7e9a1d4c36b8e47f20d3a9c615"])
    version: int = Field(examples=[1])
    """Rises by one with each accepted request of either player."""
    invite: str | None = Field(examples=["7KQ2MX9D4T"])
    """The code to give your friend, while the phase is `inviting`."""
    lapses_at: Moment | None
    """When the invitation does."""
    first_seat: Seat
    """Who leads the odd hands, and is dealt the first ten cards of each deck."""
    turn: Seat | None
    """Whose `draw` or `discard` it is. Null in any other phase."""
    opponent_name: str | None
    opponent_present: bool
    """Whether the other player has asked for this match in the last few seconds, or is waiting on it."""
    opponent_gone: bool
    """Whether the other player has been erased, so that there can be no rematch."""
    asked_by: Seat | None
    """Who has asked for the next hand or, at the end, a rematch, and waits for the other to."""
    rematch_id: str | None
    claimable_at: Moment | None
    """When you may claim the win, if the other player does nothing."""
    forfeit: str | None = Field(examples=["resigned"])
    """`resigned` or `claimed`, if the match wasn't won by points."""

    @classmethod
    def of(cls, record: Record, seat: engine.Seat, friend: Friend | None, now: int) -> Self:
        record = friends.without_lapsed_offer(record, now)
        fields = play_fields(record, seat, now)
        if record.inviting:
            fields |= _undealt(record, now)
        in_play = fields["phase"] in ("draw", "discard")
        return cls(
            invite=record.invite if fields["phase"] == "inviting" else None,
            lapses_at=moment_or_none(friends.lapses_at(record)),
            first_seat=seat_of(friends.HOST, seat),
            turn=seat_of(record.match.turn, seat) if in_play else None,
            opponent_name=friend.name if friend else None,
            opponent_present=friend is not None and friend.present,
            opponent_gone=friend is None and not record.inviting,
            asked_by=seat_or_none(record.asked_by, seat) if friend else None,
            rematch_id=record.successor_id,
            claimable_at=moment_or_none(friends.claimable_at(record, seat)),
            forfeit=record.forfeit,
            **fields,
        )


def invitation_phase(record: Record, now: int) -> str:
    return "canceled" if record.abandoned else "lapsed" if friends.has_lapsed(record, now) else "inviting"


def _undealt(record: Record, now: int) -> dict[str, Any]:
    """A host who saw the deal could cancel until it was a good one."""
    no_cards: dict[str, Any] = {name: [] for name in ("cards", "melds", "deadwood_cards", "discard_pile")}
    return no_cards | {"phase": invitation_phase(record, now), "deadwood": 0, "upcard": None, "elapsed_ms": 0}


class FriendMatchPage(Reply):
    items: list[FriendMatch]
    """Newest first."""
    next_cursor: str | None
    """Send it as `cursor` for the next page. Null on the last."""


class Invite(Reply):
    host_name: str | None
    """Null if the host has no name."""
    open: bool
    """False once somebody has accepted."""
    lapses_at: Moment | None

    @classmethod
    def of(cls, record: Record, host_name: str | None) -> Self:
        return cls(host_name=host_name, open=record.inviting, lapses_at=moment_or_none(friends.lapses_at(record)))


class FriendTranscript(Reply):
    """A finished friend match's seed and moves, from your side."""

    format: Literal[1]
    mode: str = Field(examples=["friend"])
    first_seat: Seat
    seed: str
    version: int
    winner: Seat | None
    forfeit: str | None
    started_at: Moment
    finished_at: Moment | None
    hands: list[list[TranscriptMove]]

    @classmethod
    def of(cls, record: Record, transcript: transcripts.Transcript, seat: engine.Seat) -> Self:
        return cls(
            format=1,
            mode=record.mode.value,
            first_seat=seat_of(friends.HOST, seat),
            seed=transcript.seed,
            version=record.version,
            winner=seat_or_none(record.winner, seat),
            forfeit=record.forfeit,
            started_at=moment_of(record.started_at),
            finished_at=moment_or_none(record.finished_at),
            hands=hands_of(transcript, seat),
        )
