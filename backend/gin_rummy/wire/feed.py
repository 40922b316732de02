"""A page of the feed."""

from pydantic import Field

from gin_rummy.wire.base import Moment, Reply
from gin_rummy.wire.matches import Match
from gin_rummy.wire.players import Player


class Feed(Reply):
    items: list[Match]
    """The matches that have changed since the cursor, of every kind, as they stand now."""
    cursor: str = Field(examples=["4182-1773516600000"])
    """Send it with the next request."""
    more: bool
    """Whether the next request will be answered at once."""
    reset: bool
    """Whether the cursor was unknown, as when the database was lost or put back to a backup.

    This page and those that follow, for as long as there is `more`, then list all your matches. Upload any that you
    hold and that they lack.
    """
    fingerprints: list[str] | None
    """With a reset, one for each of your tokens. Keep them for `PUT /players/me`."""
    recovery_fingerprint: str | None
    """With a reset, that of your recovery code, if you have one. Keep the latest."""
    player: Player
    now: Moment
    """By the server's clock."""
