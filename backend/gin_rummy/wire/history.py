"""Past and live matches of either kind, with what the coach found in them."""

import json
from collections.abc import Sequence
from typing import Any, Self

from pydantic import Field

from gin_rummy.engine import moves as engine
from gin_rummy.game import friends, study
from gin_rummy.game.friends import Friend
from gin_rummy.game.players import Kind
from gin_rummy.game.record import Record
from gin_rummy.game.study import Error, Marks, Totals
from gin_rummy.wire.base import Moment, Reply, moment_of, moment_or_none
from gin_rummy.wire.matches import HandSummary, Score, collection_of, summary_of
from gin_rummy.wire.moves import Move


class PastMatch(Reply):
    id: str
    path: str
    """Where the match's routes are, under `/api/v1`."""
    opponent: str = Field(examples=["careful"])
    """A computer opponent's id, or `friend`."""
    friend: str | None
    """The other player's `id` among your friends. Null if they are removed or erased."""
    opponent_name: str | None
    """A friend's name, or yours for them."""
    opponent_kind: Kind | None
    """Whether a friend says that they are a person or a bot."""
    mode: str = Field(examples=["practice"])
    number: int | None
    result: str = Field(examples=["won"])
    """`won`, `lost`, `live` or `abandoned`."""
    forfeit: str | None
    """`resigned` or `claimed`, if a friend match wasn't won by points."""
    awaits_you: bool
    assisted: bool
    started_at: Moment
    finished_at: Moment | None
    score: Score
    hands_played: int
    hands_analysed: int
    """By today's coach. An earlier one's figures stand for the rest, if it analysed them."""
    points_lost: float | None
    """In an analysed hand, on average."""

    @classmethod
    def of(cls, record: Record, seat: engine.Seat, friend: Friend | None, marks: Sequence[Marks]) -> Self:
        return cls(**_past_fields(record, seat, friend, marks))


def _past_fields(record: Record, seat: engine.Seat, friend: Friend | None, marks: Sequence[Marks]) -> dict[str, Any]:
    undecided = "abandoned" if record.abandoned else "live"
    return {
        "id": record.id,
        "path": f"{collection_of(record)}/{record.id}",
        "opponent": record.opponent,
        "friend": friend.id if friend else None,
        "opponent_name": friend.name if friend else None,
        "opponent_kind": friend.kind if friend else None,
        "mode": record.mode.value,
        "number": record.number,
        "result": undecided if record.winner is None else "won" if record.winner is seat else "lost",
        "forfeit": record.forfeit,
        "awaits_you": friends.is_awaited(record, seat),
        "assisted": record.assisted,
        "started_at": moment_of(record.started_at),
        "finished_at": moment_or_none(record.finished_at),
        "score": Score(you=record.match.score[seat], opponent=record.match.score[seat.other]),
        "hands_played": len(record.match.results),
        "hands_analysed": len(marks) - study.count_outdated(marks),
        "points_lost": study.points_lost_a_hand(marks),
    }


class HistoryPage(Reply):
    items: list[PastMatch]
    """Newest first."""
    next_cursor: str | None
    """Send it as `cursor` for the next page. Null on the last."""
    pending: int
    """Your hands that wait for an analysis, counted up to 1,000."""


class MarkedError(Reply):
    move_index: int
    """Its place in the review's `moves`, from 0."""
    kind: str = Field(examples=["unsafe_discard"])
    grade: str = Field(examples=["mistake"])
    loss: float


class MarkedHand(HandSummary):
    points_lost: float | None
    """Null until the hand is analysed."""
    luck: float | None
    errors: list[MarkedError]

    @classmethod
    def of(cls, summary: HandSummary, marks: Marks | None) -> Self:
        if marks is None:
            return cls(points_lost=None, luck=None, errors=[], **dict(summary))
        errors = [MarkedError(**error._asdict()) for error in marks.errors]
        return cls(points_lost=marks.points_lost, luck=marks.luck, errors=errors, **dict(summary))


class WorstMove(MarkedError):
    hand_number: int
    played: Move
    best: Move
    reason: str

    @classmethod
    def of(cls, analysis: bytes, hand_number: int, error: Error) -> Self:
        """`analysis` is that hand's, as JSON."""
        [made] = [each for each in json.loads(analysis)["decisions"] if each["move_index"] == error.move_index]
        told = {name: made[name] for name in ("played", "best", "reason")}
        return cls(hand_number=hand_number, **told, **error._asdict())


class ScoreSheet(PastMatch):
    hands: list[MarkedHand]
    """The finished hands."""
    worst_moves: list[WorstMove]
    """Up to three, the worst first."""

    @classmethod
    def of_match(
        cls, record: Record, seat: engine.Seat, friend: Friend | None, marks: Sequence[Marks], worst: list[WorstMove]
    ) -> Self:
        by_number = {hand.number: hand for hand in marks}
        hands = [MarkedHand.of(summary_of(hand, seat), by_number.get(hand.number)) for hand in record.match.results]
        return cls(hands=hands, worst_moves=worst, **_past_fields(record, seat, friend, marks))


class Performance(Reply):
    points_lost: float
    """In all the hands."""
    points_lost_a_hand: float | None
    luck: float
    """What the deals and the stock gave beyond the average, in points, in all the hands."""
    errors: int

    @classmethod
    def of(cls, totals: Totals) -> Self:
        hands, lost, luck, errors = totals
        a_hand = round(lost / hands, 2) if hands else None
        return cls(points_lost=round(lost, 2), points_lost_a_hand=a_hand, luck=round(luck, 2), errors=errors)


class Comparison(Reply):
    """Who played better, and who was dealt better. Each is graded as facing a sound player."""

    hands: int
    you: Performance
    opponent: Performance

    @classmethod
    def of(cls, own: Totals, other: Totals, **more: int) -> Self:
        return cls(hands=own.hands, you=Performance.of(own), opponent=Performance.of(other), **more)


class FriendComparison(Comparison):
    """The same, over all the hands of two friends that have been analysed from both seats."""

    pending: int
    """How many analyses your last 50 matches together still lack. Ask again until it is 0."""
