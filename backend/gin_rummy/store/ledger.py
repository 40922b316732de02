"""Each write of a match, together with all that follows from it: totals, hands to study, records and successors."""

from collections.abc import Sequence

from sqlalchemy import Connection, func, select, update

from gin_rummy.engine.errors import WrongPhase
from gin_rummy.engine.moves import Seat
from gin_rummy.game import friends
from gin_rummy.game.bests import NO_GAINS
from gin_rummy.game.errors import TooManyInvites
from gin_rummy.game.log import Change, Command, Step
from gin_rummy.game.players import Player
from gin_rummy.game.record import FRIEND, PLAYER, Record
from gin_rummy.game.restoring import Logged
from gin_rummy.game.tallies import Counts, counts_of
from gin_rummy.store import hands, matches, players, records, tallies
from gin_rummy.store.errors import IdTaken
from gin_rummy.store.matches import Seated
from gin_rummy.store.tables import MATCHES, SEATS


def add(connection: Connection, token_hash: str, record: Record, log: Sequence[Step] = ()) -> Seated:
    """Store a new match of the caller's."""
    player = players.lock_caller(connection, token_hash)
    if record.restored_from is not None and matches.exists(connection, record.id):
        raise IdTaken
    if record.inviting:
        _require_room_to_invite(connection, player, record.started_at)
    key = matches.add(connection, record, {PLAYER: player.id})
    if log:
        matches.replace_log(connection, key, log)
        record = _settle(connection, key, None, record, is_latest=False)
    return Seated(key, PLAYER, player.id, record)


def commit(connection: Connection, seen: Seated, change: Change, token_hash: str | None = None) -> Record | None:
    """Store a change. None, with nothing written, if the match is no longer as it was seen or the token is gone."""
    if not matches.advance(connection, seen.key, seen.record, change.record, token_hash):
        return None
    matches.append_step(connection, seen.key, change.step)
    if change.successor or change.step.request == Command.REMATCH:
        _follow(connection, seen.key, change)
    return _settle(connection, seen.key, seen.record, change.record, is_latest=True)


def bring_up(connection: Connection, seen: Seated, restored: Logged) -> Record | None:
    """As `commit`, for a match that takes a transcript's moves."""
    if not matches.advance(connection, seen.key, seen.record, restored.record):
        return None
    matches.replace_log(connection, seen.key, restored.steps)
    return _settle(connection, seen.key, seen.record, restored.record, is_latest=False)


def seat_guest(connection: Connection, token_hash: str, host: Seated, change: Change) -> bool:
    guest = players.lock_caller(connection, token_hash)
    if guest in players.lock_seated(connection, host.key).values() or commit(connection, host, change) is None:
        return False
    matches.add_seat(connection, host.key, change.record, friends.GUEST, guest.id)
    now = change.record.started_at
    connection.execute(update(SEATS).where(SEATS.c.match_key == host.key).values(started_at=now))
    connection.execute(
        update(SEATS).where(SEATS.c.match_key == host.key, SEATS.c.seat == int(friends.GUEST)).values(seen_at=now)
    )
    return True


def withdraw(connection: Connection, key: int, record: Record) -> None:
    """Delete a match that nobody won, and take its hands out of the totals."""
    if record.computer and record.counted_hands:
        for seat, player in players.lock_seated(connection, key).items():
            tallies.add(connection, player.id, record.opponent, Counts().minus(counts_of(record, seat)))
    matches.remove(connection, [key])


def _follow(connection: Connection, key: int, change: Change) -> None:
    seated = {seat: player.id for seat, player in players.lock_seated(connection, key).items()}
    if change.record.policy.two_players:
        if len(seated) < len(Seat):
            raise WrongPhase("The other player is gone, so there can be no rematch.")
        seated = {seat.other: player_id for seat, player_id in seated.items()}
    if change.successor:
        matches.add(connection, change.successor, seated)


def _settle(connection: Connection, key: int, before: Record | None, after: Record, *, is_latest: bool) -> Record:
    """Count the hands that have just ended, and a win that they bring."""
    ended = after.counted_hands[len(before.counted_hands) if before else 0 :]
    if not ended:
        return after
    seated = players.lock_seated(connection, key)
    for seat, player in seated.items():
        hands.add_unanalysed(connection, key, after, seat, player.id, ended)
        if after.computer:
            more = counts_of(after, seat).minus(counts_of(before, seat) if before else Counts())
            tallies.add(connection, player.id, after.opponent, more, is_latest=is_latest)
    if after.computer is None or after.winner is not PLAYER:
        return after
    gains = NO_GAINS
    if win := after.record_win:
        gains = records.award(connection, seated[PLAYER], after.opponent, win, public=after.may_enter_top_ten)
    awarded = after._replace(gains=gains)
    matches.advance(connection, key, after, awarded)
    return awarded


def _require_room_to_invite(connection: Connection, host: Player, now: int) -> None:
    recent = (SEATS.c.player_id == host.id, SEATS.c.started_at > now - friends.INVITATION_MS)
    standing = (SEATS.c.opponent == FRIEND, MATCHES.c.inviting, ~MATCHES.c.abandoned)
    count = select(func.count()).select_from(SEATS.join(MATCHES)).where(*recent, *standing)
    if connection.execute(count).scalar_one() >= friends.OPEN_INVITATIONS:
        raise TooManyInvites(f"One player may have {friends.OPEN_INVITATIONS} open invitations. Cancel one first.")
