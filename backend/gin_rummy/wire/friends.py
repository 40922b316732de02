"""Friends, and an invitation as anyone with its code sees it."""

from typing import Annotated, Self

from pydantic import Field

from gin_rummy.game import friends
from gin_rummy.game.players import Friendship, Kind, Player
from gin_rummy.game.record import Record
from gin_rummy.wire.base import Moment, Reply, Request, example, moment_of, moment_or_none
from gin_rummy.wire.limits import SECRET_LENGTH
from gin_rummy.wire.players import Name
from gin_rummy.wire.starting import Beginning

FRIEND_ID = "^[A-Za-z0-9_-]{1,64}$"


class NewFriendMatch(Beginning):
    friend: Annotated[str, Field(pattern=FRIEND_ID)] | None = None
    """A friend's `id`, to offer the match to them alone."""


class RenameFriend(Request):
    model_config = example({"name": "Sam from work"})

    name: Name | None
    """Only you see it. Null or blank, to see their own name again."""


class Friend(Reply):
    """Somebody whom you have played."""

    id: str = Field(examples=["3fa9c1d07be24658a0d1"])
    """Yours alone for them. It keeps working when either of you is merged, though the list may then show another."""
    name: str | None
    """Your name for them, or else their own."""
    own_name: str | None
    kind: Kind
    won: int
    """Your wins against them, by points or by forfeit."""
    lost: int
    played_at: Moment
    """When your latest match began."""

    @classmethod
    def of(cls, friend: Friendship) -> Self:
        return cls(
            id=friend.id,
            name=friend.nickname or friend.name,
            own_name=friend.name,
            kind=Kind(friend.kind),
            won=friend.won,
            lost=friend.lost,
            played_at=moment_of(friend.played_at),
        )


class FriendPage(Reply):
    items: list[Friend]
    """Those played last come first."""
    next_cursor: str | None
    """Send it as `cursor` for the next page. Null on the last."""


class InviteRequest(Request):
    model_config = example({"code": "7KQ2MX9D4T"})

    code: str = Field(max_length=SECRET_LENGTH)
    """The match's `invite`, in any letter case."""


class Invite(Reply):
    host_name: str | None
    """Null if the host has no name."""
    host_kind: Kind
    open: bool
    """False once somebody has accepted."""
    lapses_at: Moment | None

    @classmethod
    def of(cls, record: Record, host: Player) -> Self:
        lapses_at = moment_or_none(friends.lapses_at(record))
        return cls(host_name=host.name, host_kind=Kind(host.kind), open=record.inviting, lapses_at=lapses_at)
