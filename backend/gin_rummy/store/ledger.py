"""Each write of a match, with all that follows from it: the change log, alerts, totals, usage, hands and records.

A function that changes a stored match returns None, and writes nothing, if it is no longer as it was seen.
"""

from collections.abc import Mapping, Sequence

from sqlalchemy import Connection, update

from gin_rummy.engine.moves import Seat
from gin_rummy.game import friends as friend_rules
from gin_rummy.game import offers
from gin_rummy.game.bests import NO_GAINS
from gin_rummy.game.log import Change, Command, LoggedMatch
from gin_rummy.game.players import Friendship, Kind, Player
from gin_rummy.game.record import PLAYER, Record
from gin_rummy.game.tallies import counts_gained, hands_ended
from gin_rummy.store import changes, friends, friendships, hands, matches, players, pushes, records, tallies, usage
from gin_rummy.store.errors import IdTaken, TryAgain
from gin_rummy.store.matches import PlayerMatch
from gin_rummy.store.tables import SEATS


def add(connection: Connection, token_hash: str, logged: LoggedMatch) -> PlayerMatch:
    """Stores a new match of the caller's. Raises `IdTaken`."""
    record, steps = logged
    player = players.lock_caller(connection, token_hash)
    if matches.exists(connection, record.id):
        raise IdTaken
    if record.inviting:
        friend_rules.require_room_to_invite(friends.count_invitations(connection, player.id, record.started_at))
    key = _add(connection, record, {PLAYER: player.id})
    if steps:
        usage.add(connection, player.id, matches.replace_log(connection, key, steps))
        record = _count(connection, key, {PLAYER: player}, None, record, is_latest=False)
    return PlayerMatch(key, PLAYER, player.id, record)


def add_offer(connection: Connection, offer: Record, own: Friendship, theirs: Friendship) -> None:
    """Stores an offer, with both friends seated. They are locked, and `own` is the side of the one who asks."""
    sides = {seat: own if seat is offer.asked_by else theirs for seat in Seat}
    key = _add(connection, offer, {seat: side.player_id for seat, side in sides.items()})
    for seat, side in sides.items():
        values = {"friend_id": side.id, "offered_at": offer.started_at if side is own else None}
        connection.execute(update(SEATS).filter_by(match_key=key, seat=int(seat)).values(values))


def add_to_family(
    connection: Connection, token_hash: str, logged: LoggedMatch, family: Sequence[PlayerMatch]
) -> PlayerMatch | None:
    """Stores an upload as a match of its own, unless the family that it was compared with has changed since."""
    player = players.lock_caller(connection, token_hash)
    return (
        add(connection, token_hash, logged) if matches.family(connection, player.id, logged.record) == family else None
    )


def commit(connection: Connection, seen: PlayerMatch, change: Change, client: str | None = None) -> Record | None:
    """Stores the outcome of a request."""
    if (seated := _update(connection, seen, change.record, client)) is None:
        return None
    growth = matches.append_step(connection, seen.key, change.step)
    if change.step.request == Command.UNDO:
        growth -= matches.forget_undone(connection, seen.key, change.record)
    # A guest who is joining has no seat yet, so `seat_guest` counts that step.
    if mover := seated.get(change.step.seat):
        usage.add(connection, mover.id, growth)
    player_ids = {seat: player.id for seat, player in seated.items()}
    if seen.record.is_offer:
        _close_offer(connection, seen, change, player_ids)
    if change.record.policy.two_players and seen.record.winner is None and change.record.winner is not None:
        friendships.count_win(connection, seen.key, change.record.winner)
    # A device that gave up waiting for this restart may have dealt the same match, and uploaded it.
    if change.successor and not matches.exists(connection, change.successor.id):
        _add(connection, change.successor, player_ids)
    return _count(connection, seen.key, seated, seen.record, change.record, is_latest=True)


def mark(connection: Connection, seen: PlayerMatch, marked: Record) -> Record | None:
    """Stores a change that is no step of the match, such as a hint's mark."""
    return None if _update(connection, seen, marked) is None else marked


def replace(connection: Connection, seen: PlayerMatch, uploaded: LoggedMatch) -> Record | None:
    """Stores what an upload has made of a match."""
    if (seated := _update(connection, seen, uploaded.record)) is None:
        return None
    if uploaded.record.version != seen.record.version:
        usage.add(connection, seated[PLAYER].id, matches.replace_log(connection, seen.key, uploaded.steps))
    return _count(connection, seen.key, seated, seen.record, uploaded.record, is_latest=False)


def seat_guest(connection: Connection, token_hash: str, host: PlayerMatch, change: Change) -> bool:
    """Gives the caller an invitation's second seat. Returns False if the match has changed, or they are in it."""
    guest = players.lock_caller(connection, token_hash)
    if guest in players.lock_seated(connection, host.key).values() or commit(connection, host, change) is None:
        return False
    now = change.record.started_at
    matches.add_seat(connection, host.key, change.record, friend_rules.GUEST, guest.id)
    usage.add(connection, guest.id, usage.size_of_seats_steps(connection, host.key, friend_rules.GUEST))
    friendships.note_start(connection, host.key, players.seated(connection, host.key), now)
    friends.mark_seen(connection, [(host.key, friend_rules.GUEST)], now)
    changes.add(connection, [guest.id], host.key)
    return True


def _close_offer(connection: Connection, seen: PlayerMatch, change: Change, player_ids: Mapping[Seat, str]) -> None:
    """Follows up an offer that has been accepted or canceled, in the match that it is a rematch of too."""
    record = change.record
    connection.execute(update(SEATS).filter_by(match_key=seen.key).values(offered_at=None))
    if not record.inviting:
        friendships.note_start(connection, seen.key, player_ids, record.started_at)
    # Since an offer lapsed, its finished match may have made another.
    if record.rematch_of is None or friend_rules.has_lapsed(seen.record, record.updated_at):
        return
    finished = matches.of_player(connection, player_ids[change.step.seat], record.rematch_of)
    if finished and not commit(connection, finished, offers.rematch_answered(finished.record, finished.seat, record)):
        raise TryAgain


def _add(connection: Connection, record: Record, player_ids: Mapping[Seat, str]) -> int:
    key = matches.add(connection, record, player_ids)
    changes.add(connection, player_ids.values(), key)
    pushes.follow(connection, key, player_ids, None, record)
    return key


def _update(
    connection: Connection, seen: PlayerMatch, changed: Record, client: str | None = None
) -> dict[Seat, Player] | None:
    """Writes a match's row and logs the change. Returns its players, locked."""
    if not matches.update_if_unchanged(connection, seen.key, seen.record, changed):
        return None
    seated = players.lock_seated(connection, seen.key)
    changes.add(connection, (player.id for player in seated.values()), seen.key, client)
    pushes.follow(connection, seen.key, {seat: player.id for seat, player in seated.items()}, seen.record, changed)
    return seated


def _count(
    connection: Connection,
    key: int,
    seated: Mapping[Seat, Player],
    before: Record | None,
    after: Record,
    *,
    is_latest: bool,
) -> Record:
    """Counts the hands that have just ended, and a win that they bring."""
    if not (ended := hands_ended(before, after)):
        return after
    for seat, player in seated.items():
        hands.add_unanalysed(connection, key, after, seat, player.id, ended)
        if after.computer:
            tallies.add(connection, player.id, after.opponent, counts_gained(before, after, seat), is_latest=is_latest)
    if after.computer is None or after.winner is not PLAYER:
        return after
    gains = NO_GAINS
    if win := after.record_win(Kind(seated[PLAYER].kind)):
        gains = records.award(connection, seated[PLAYER], after.opponent, win, public=after.may_enter_top_ten)
    awarded = after._replace(gains=gains)
    matches.update_if_unchanged(connection, key, after, awarded)
    return awarded
