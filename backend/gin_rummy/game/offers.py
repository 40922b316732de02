"""Offers: matches that one friend asks of another, with no link. A rematch is one too.

An offer is a match with both seats filled, which is `inviting` until the friend accepts it.
"""

from collections.abc import Iterable

from gin_rummy.engine.errors import WrongPhase
from gin_rummy.engine.moves import Seat
from gin_rummy.game.errors import NotFriends, TooManyInvites
from gin_rummy.game.friends import has_lapsed
from gin_rummy.game.log import Change, Command, Step
from gin_rummy.game.modes import Mode
from gin_rummy.game.players import Friendship
from gin_rummy.game.record import FRIEND, NO_PRESET, Entropy, Preset, Record, begin

OPEN_OFFERS = 20
"""The most that one player may have made, and not had answered."""


def offer(seat: Seat, now: int, entropy: Entropy, rematch_of: str | None = None, preset: Preset = NO_PRESET) -> Record:
    """Deals a match that the player in `seat` asks for."""
    dealt = begin(FRIEND, Mode.FRIEND, None, now, entropy, preset)
    return dealt._replace(inviting=True, asked_by=seat, rematch_of=rematch_of)


def require_welcome(own: Friendship, theirs: Friendship) -> None:
    if own.removed:
        raise NotFriends("You have removed this friend. To play again, send them a link.")
    if theirs.removed:
        raise NotFriends("This friend doesn't take offers from you. To play again, send them a link.")


def require_room_to_offer(open_offers: int) -> None:
    if open_offers >= OPEN_OFFERS:
        raise TooManyInvites(f"One player may have {OPEN_OFFERS} offers waiting for an answer. Withdraw one first.")


def meant_by(offers: Iterable[Record], rematch_of: str | None) -> Record | None:
    """Picks the standing offer that asks for the same as a new one would. Rematches of two matches are two things."""
    same = [each for each in offers if rematch_of is None or each.rematch_of in (None, rematch_of)]
    return next((each for each in same if each.rematch_of == rematch_of), next(iter(same), None))


def accept(record: Record, seat: Seat, _idle_since: int) -> Record:
    if not record.is_offer:
        raise WrongPhase("This is an invitation, which your friend accepts by its code.")
    if record.abandoned:
        raise WrongPhase("This offer was withdrawn or declined.")
    if has_lapsed(record, record.updated_at):
        raise WrongPhase("This offer has lapsed, as they do after two weeks.")
    if record.asked_by is seat:
        raise WrongPhase("You made this offer, so it is for your friend to accept.")
    return record._replace(inviting=False, asked_by=None, started_at=record.updated_at)


def ask_for_rematch(record: Record, seat: Seat, _idle_since: int) -> Record:
    if record.winner is None:
        raise WrongPhase("A rematch comes after the match has been won.")
    return record._replace(asked_by=seat)


def rematch_answered(finished: Record, seat: Seat, rematch: Record) -> Change:
    """Notes in a finished match that `seat` has just accepted or canceled its rematch."""
    request, successor_id = (Command.CANCEL, None) if rematch.abandoned else (Command.REMATCH, rematch.id)
    advanced = finished._replace(version=finished.version + 1, updated_at=rematch.updated_at)
    step = Step(finished.version, finished.match.hand.number, seat, request.value)
    return Change(advanced._replace(asked_by=None, successor_id=successor_id), step)
