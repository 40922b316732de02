"""What only a match between two players has: an invitation, resigning, and claiming a win. `offers` has the rest.

Each command is given the record at its next version, the seat that asks, and when the match last changed.
"""

from typing import NamedTuple

from gin_rummy.engine.errors import WrongPhase
from gin_rummy.engine.moves import Phase, Seat
from gin_rummy.game.codes import new_code
from gin_rummy.game.errors import InviteTaken, NotFound, TooManyInvites, TooSoon
from gin_rummy.game.modes import Mode
from gin_rummy.game.players import Kind
from gin_rummy.game.record import FRIEND, NO_PRESET, Entropy, Forfeit, Preset, Record, begin

HOST, GUEST = Seat.FIRST, Seat.SECOND
_HOUR_MS = 3_600_000
INVITATION_MS = 7 * 24 * _HOUR_MS
OFFER_MS = 14 * 24 * _HOUR_MS
PATIENCE_MS = 3 * 24 * _HOUR_MS
"""How long a player waits for the other before the win may be claimed."""
OPEN_INVITATIONS = 20
"""The most that one player may have."""
PRESENT_MS = 12_000
"""How long a player counts as present after they were last seen."""


class Friend(NamedTuple):
    """The player in the other seat."""

    name: str | None
    """As the player calls them."""
    seen_at: int | None
    """When they were last at this match's table."""
    kind: Kind = Kind.PERSON
    id: str | None = None
    """That of their `Friendship`, or None if the player has removed them."""

    def present_for_ms(self, now: int) -> int:
        """Returns how much longer they count as present, which is 0 if they don't."""
        return 0 if self.seen_at is None else max(0, self.seen_at + PRESENT_MS - now)


def invite(now: int, entropy: Entropy, preset: Preset = NO_PRESET) -> Record:
    return begin(FRIEND, Mode.FRIEND, None, now, entropy, preset)._replace(invite=new_code(entropy()), inviting=True)


def require_room_to_invite(open_invitations: int) -> None:
    if open_invitations >= OPEN_INVITATIONS:
        raise TooManyInvites(f"One player may have {OPEN_INVITATIONS} open invitations. Cancel one first.")


def unseen_by(before: Record, after: Record, seat: Seat) -> Seat | None:
    """Returns the seat that has yet to see that the match began, ended or was declined, after a request of `seat`."""
    is_declined = before.is_offer and before.asked_by is seat.other and after.abandoned
    is_news = is_declined or before.inviting != after.inviting or before.winner != after.winner
    if is_news and after.policy.two_players:
        return seat.other
    return None if after.unseen_by is seat else after.unseen_by


def lapses_at(record: Record) -> int | None:
    lasts = OFFER_MS if record.is_offer else INVITATION_MS
    return record.started_at + lasts if record.inviting and not record.abandoned else None


def has_lapsed(record: Record, now: int) -> bool:
    return (limit := lapses_at(record)) is not None and now >= limit


def require_standing_invitation(record: Record, now: int) -> None:
    if record.abandoned:
        raise NotFound("This invitation was canceled. Ask for a new one.")
    if has_lapsed(record, now):
        raise NotFound("This invitation has lapsed, as they do after a week. Ask for a new one.")


def without_lapsed_offer(record: Record, now: int) -> Record:
    """Drops a finished match's request for a rematch, once the offer that it made has lapsed."""
    is_lapsed = record.finished_at is not None and now >= record.updated_at + OFFER_MS
    return record._replace(asked_by=None) if is_lapsed else record


def is_awaited(record: Record, seat: Seat) -> bool:
    """Tells whether a live match can't go on until a seat acts. Between hands, that may be true of both."""
    if record.inviting or record.finished_at is not None:
        return False
    return record.asked_by is not seat if record.match.phase is Phase.HAND_OVER else record.match.turn is seat


def claimable_at(record: Record, seat: Seat) -> int | None:
    is_waiting = record.policy.two_players and is_awaited(record, seat.other)
    return record.updated_at + PATIENCE_MS if is_waiting else None


def join(record: Record, _seat: Seat, _idle_since: int) -> Record:
    require_standing_invitation(record, record.updated_at)
    if not record.inviting:
        raise InviteTaken("Somebody else has accepted this invitation. Ask for a new one.")
    return record._replace(inviting=False, started_at=record.updated_at)


def cancel(record: Record, _seat: Seat, _idle_since: int) -> Record:
    if not record.inviting:
        raise WrongPhase("It has been accepted, so the match has begun. You may resign it.")
    return record.ended(None)


def resign(record: Record, seat: Seat, _idle_since: int) -> Record:
    if record.inviting and not record.abandoned:
        return record.ended(None)
    record.require_live()
    return record.ended(seat.other)._replace(forfeit=Forfeit.RESIGNED)


def claim(record: Record, seat: Seat, idle_since: int) -> Record:
    record.require_live()
    if not is_awaited(record, seat.other):
        raise TooSoon("The match is waiting for you. Only a player who has waited three days may claim the win.")
    if (left := idle_since + PATIENCE_MS - record.updated_at) > 0:
        hours = -(-left // _HOUR_MS)
        raise TooSoon(f"The win may be claimed after three days of waiting: {hours} h from now.")
    return record.ended(seat)._replace(forfeit=Forfeit.CLAIMED)
