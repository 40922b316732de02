"""An invitation, as anyone with its code sees it."""

from typing import Self

from gin_rummy.game import friends
from gin_rummy.game.record import Record
from gin_rummy.wire.base import Moment, Reply, moment_or_none


class Invite(Reply):
    host_name: str | None
    """Null if the host has no name."""
    open: bool
    """False once somebody has accepted."""
    lapses_at: Moment | None

    @classmethod
    def of(cls, record: Record, host_name: str | None) -> Self:
        return cls(host_name=host_name, open=record.inviting, lapses_at=moment_or_none(friends.lapses_at(record)))
