"""A match of any kind, as one of its players sees it."""

from enum import StrEnum
from functools import lru_cache
from typing import Any, Self

from pydantic import Field

from gin_rummy.engine import moves as engine
from gin_rummy.engine.hand import HandResult
from gin_rummy.engine.melds import best_layout
from gin_rummy.engine.showdown import KNOCK_LIMIT, Outcome
from gin_rummy.engine.shuffle import commitment
from gin_rummy.engine.view import View
from gin_rummy.game import attention, friends
from gin_rummy.game.friends import Friend
from gin_rummy.game.players import Kind
from gin_rummy.game.record import Record
from gin_rummy.wire.base import (
    CardCode,
    Moment,
    Reply,
    Seat,
    codes,
    moment_of,
    moment_or_none,
    seat_of,
    seat_or_none,
)
from gin_rummy.wire.layouts import KnockOption, Layout, layout_fields
from gin_rummy.wire.moves import Move, move_of
from gin_rummy.wire.records import MatchRecords


class Phase(StrEnum):
    """What the match waits for: `draw` a draw, `discard` a discard or a knock, and `hand_over` the next hand.

    A friend match is `inviting` until it is accepted, and `canceled` or `lapsed` if it never was.
    """

    DRAW = "draw"
    DISCARD = "discard"
    HAND_OVER = "hand_over"
    MATCH_OVER = "match_over"
    ABANDONED = "abandoned"
    INVITING = "inviting"
    CANCELED = "canceled"
    LAPSED = "lapsed"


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
    """Sums up a hand. It is cached, so that a reply costs little more in the fiftieth hand than in the first."""
    return HandSummary(
        number=result.number,
        outcome=result.outcome,
        knocker=seat_or_none(result.knocker, viewer),
        winner=seat_or_none(result.winner, viewer),
        points=result.points,
    )


class Match(Position):
    """A match from your side. Against the computer, its answer to your last move is already played."""

    id: str = Field(examples=["5f0c2b7e9a1d4c36b8e47f20d3a9c615"])
    path: str = Field(examples=["/matches/5f0c2b7e9a1d4c36b8e47f20d3a9c615"])
    """Where its routes are, under `/api/v1`."""
    opponent: str = Field(examples=["careful"])
    """A computer opponent's id, or `friend`."""
    mode: str = Field(examples=["practice"])
    """`ranked`, `practice`, `numbered` or `friend`. Later releases may add more."""
    number: int | None
    version: int = Field(examples=[1])
    """Rises with each accepted request of either player."""
    allows: list[str] = Field(examples=[["hint", "undo", "restart", "upload"]])
    """Besides moves, any of `hint`, `undo`, `restart`, `upload`, `accept`, `cancel`, `resign`, `claim`
    and `rematch`."""
    needs_you: str | None = Field(examples=[None])
    """What a friend match needs you for: your `turn`, to be `ready`, an `offer` to answer, a `claim` that you may
    make, or news that you have yet to see: its `start`, its `result`, or that your offer was `declined`."""
    changes_at: Moment | None
    """When time alone will next change it, as when a claim opens. The feed doesn't tell of that, so ask again then."""

    score: Score
    winner: Seat | None
    first_seat: Seat
    """Who leads the odd hands, and is dealt the first ten cards of each deck."""
    turn: Seat | None
    """Whose `draw` or `discard` it is. Null in any other phase."""
    hand_number: int = Field(examples=[1])
    hands: list[HandSummary]
    """The finished hands."""
    hand_lengths: list[int] = Field(examples=[[13]])
    """How many turns each of them took, counting both players'."""
    moves: list[Move]
    """The current hand's moves, in order."""
    started_at: Moment
    elapsed_ms: int
    """By the server's clock, from the first deal until now or until the match ended."""
    commitment: str
    """The SHA-256 of the seed, in hex."""
    seed: str | None
    """Null until the match has ended."""

    assisted: bool
    """Whether a hint or an undo was used, so that a win sets no record."""
    undone: list[str]
    """As in a transcript."""
    imported: bool
    imported_hands: int | None
    """How many hands were finished before it was imported, and don't count."""
    fork_of: str | None
    """The match that this one forked from, when two devices played on from one position."""
    records: MatchRecords | None
    """Null until you beat the computer."""

    invite: str | None = Field(examples=[None])
    """The code to give your friend, while the phase is `inviting`. An offer has none. Until it is accepted, there
    are no cards."""
    lapses_at: Moment | None
    """When the invitation or offer does."""
    friend: str | None = Field(examples=[None])
    """The other player's `id` among your friends. Null if they are removed or erased."""
    opponent_name: str | None
    """A friend's name, or yours for them."""
    opponent_kind: Kind | None
    """Whether a friend says that they are a person or a bot."""
    opponent_present: bool
    """Whether the friend has asked for this match in the last few seconds, or is waiting on it."""
    opponent_gone: bool
    """Whether the friend has been erased, so that there can be no rematch."""
    asked_by: Seat | None
    """Who has offered this match, or asked for the next hand or a rematch, and waits for the other to agree."""
    rematch_of: str | None
    """The finished match from which this one was offered."""
    rematch_id: str | None
    """The match that followed this one, by a rematch or a restart."""
    claimable_at: Moment | None
    """When you may claim the win, if your friend does nothing."""
    opponent_claimable_at: Moment | None
    """When your friend may, if you do nothing."""
    forfeit: str | None = Field(examples=[None])
    """`resigned` or `claimed`, if the match wasn't won by points."""

    @classmethod
    def of(cls, record: Record, seat: engine.Seat, friend: Friend | None, now: int) -> Self:
        is_alone = record.policy.two_players and friend is None and not record.inviting
        record = friends.without_lapsed_offer(record._replace(asked_by=None) if is_alone else record, now)
        friend_id = friend.id if friend else None
        return cls(
            id=record.id,
            path=f"{collection_of(record)}/{record.id}",
            opponent=record.opponent,
            mode=record.mode.value,
            number=record.number,
            version=record.version,
            allows=[name for name in attention.allowed(record, seat, now) if friend_id or name != "rematch"],
            needs_you=attention.need_of(record, seat, now),
            changes_at=moment_or_none(attention.changes_at(record, seat, now)),
            assisted=record.assisted,
            undone=record.undone.split(),
            imported=record.imported_hands is not None,
            imported_hands=record.imported_hands,
            fork_of=record.fork_of,
            records=None if record.gains is None else MatchRecords.of(record.gains),
            invite=record.invite if _phase(record, now) == Phase.INVITING else None,
            lapses_at=moment_or_none(friends.lapses_at(record)),
            friend=friend_id,
            opponent_name=friend.name if friend else None,
            opponent_kind=friend.kind if friend else None,
            opponent_present=friend is not None and friend.present_for_ms(now) > 0,
            opponent_gone=is_alone,
            asked_by=seat_or_none(record.asked_by, seat),
            rematch_of=record.rematch_of,
            rematch_id=record.successor_id,
            claimable_at=moment_or_none(friends.claimable_at(record, seat)),
            opponent_claimable_at=moment_or_none(friends.claimable_at(record, seat.other)),
            forfeit=record.forfeit,
            **_play_fields(record, seat, now),
        )


def collection_of(record: Record) -> str:
    return "/friend-matches" if record.policy.two_players else "/matches"


def _phase(record: Record, now: int) -> str:
    if record.inviting:
        return "canceled" if record.abandoned else "lapsed" if friends.has_lapsed(record, now) else "inviting"
    if record.finished_at is not None:
        return "abandoned" if record.abandoned else "match_over"
    return record.match.phase.value


def _play_fields(record: Record, seat: engine.Seat, now: int) -> dict[str, Any]:
    """Tells how the play stands. Every card comes from the seat's `View`, so none can leak."""
    view, phase = record.match.view(seat), _phase(record, now)
    fields = position_fields(view) | {
        "phase": phase,
        "score": Score(you=view.score, opponent=view.other_score),
        "winner": seat_or_none(record.winner, seat),
        "first_seat": seat_of(engine.Seat.FIRST, seat),
        "turn": seat_of(record.match.turn, seat) if phase in ("draw", "discard") else None,
        "hand_number": view.hand_number,
        "hands": [summary_of(result, seat) for result in view.results],
        "hand_lengths": [result.turns for result in view.results],
        "moves": [move_of(played, seat) for played in view.history],
        "started_at": moment_of(record.started_at),
        "elapsed_ms": record.elapsed_ms(now),
        "commitment": commitment(record.match.seed),
        "seed": None,
    }
    if record.finished_at is not None:
        fields.update(seed=record.match.seed, discard_options=[], knock_options=[])
    if record.inviting:
        # A host who saw the deal could cancel until it was a good one.
        fields.update(cards=[], melds=[], deadwood_cards=[], discard_pile=[], deadwood=0, upcard=None, elapsed_ms=0)
    return fields


class MatchPage(Reply):
    items: list[Match]
    """Newest first."""
    next_cursor: str | None
    """Send it as `cursor` for the next page. Null on the last."""
