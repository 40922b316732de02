"""An invitation, as anyone with its code sees it."""

from typing import Self

from pydantic import Field

from gin_rummy.game import friends
from gin_rummy.game.players import Kind, Player
from gin_rummy.game.record import Record
from gin_rummy.wire.base import Moment, Reply, Request, example, moment_or_none
from gin_rummy.wire.limits import SECRET_LENGTH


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
