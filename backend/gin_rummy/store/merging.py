"""Making two players one."""

from sqlalchemy import ColumnElement, Connection, delete, func, select, update

from gin_rummy.game.errors import CannotMerge
from gin_rummy.game.players import Player, Stranger
from gin_rummy.game.record import FRIEND
from gin_rummy.store import changes, devices, friends, friendships, lessons, offers, records, tallies, usage
from gin_rummy.store.tables import DRILLS, HANDS, LINK_CODES, MATCHES, PLAYERS, SEATS, TOKENS


def merge(connection: Connection, caller: Player, other: Player) -> Player:
    """Makes one player of two that are locked. The caller's name stands, unless they have none."""
    if caller.id == other.id:
        return caller
    if caller.kind != other.kind:
        raise CannotMerge("A bot and a person can't become one player.")
    if devices.count(connection, caller.id, other.id) > devices.MOST_KEPT:
        raise CannotMerge(f"A player may have {devices.MOST_KEPT:,} devices. Sign some out first.")
    # The one with the shorter history moves, so that linking a new device costs nothing.
    kept, moved = sorted((caller, other), key=lambda each: (-usage.of_player(connection, each.id), each.created_at))
    _unshare_matches(connection, kept, moved)
    friends_of_both = friendships.absorb(connection, kept.id, moved.id)
    for table in (TOKENS, LINK_CODES, SEATS, HANDS, DRILLS):
        connection.execute(update(table).where(table.c.player_id == moved.id).values(player_id=kept.id))
    records.absorb(connection, kept, moved.id)
    tallies.absorb(connection, kept.id, moved.id)
    usage.add(connection, kept.id, usage.of_player(connection, moved.id))
    lessons.add(connection, kept.id, lessons.find(connection, moved.id))
    merged = kept._replace(name=caller.name or other.name)
    connection.execute(update(PLAYERS).where(PLAYERS.c.id == kept.id).values(name=merged.name))
    connection.execute(delete(PLAYERS).where(PLAYERS.c.id == moved.id))
    for other_id in friends_of_both:
        offers.withdraw_between(connection, kept.id, other_id, but_the_newest=True)
    for player in (kept, moved):
        changes.restart(connection, player.id)
    friends.tell_of_name(connection, kept.id)
    return merged


def preview(connection: Connection, caller: Player, other: Player) -> Stranger:
    is_you = caller.id == other.id
    shared = connection.execute(select(SEATS.c.seat).where(*_shared_seats(caller, other)).limit(1)).first()
    return Stranger(other.name, _matches_of(connection, other), is_you, has_played_you=bool(shared) and not is_you)


def _shared_seats(own: Player, other: Player) -> tuple[ColumnElement[bool], ...]:
    """Picks one player's seats in the matches against the other."""
    theirs = SEATS.alias()
    is_shared = select(theirs).where(theirs.c.match_key == SEATS.c.match_key, theirs.c.player_id == other.id).exists()
    return SEATS.c.player_id == own.id, SEATS.c.opponent == FRIEND, is_shared


def _matches_of(connection: Connection, player: Player) -> int:
    return connection.execute(select(func.count()).where(SEATS.c.player_id == player.id)).scalar_one()


def _unshare_matches(connection: Connection, kept: Player, moved: Player) -> None:
    """Keeps one side of each finished match that the two played, as nobody has two seats in a match."""
    shared = _shared_seats(moved, kept)
    is_live = MATCHES.c.finished_at.is_(None) & ~MATCHES.c.inviting
    if connection.execute(select(SEATS.c.seat).join(MATCHES).where(*shared, is_live)).first():
        raise CannotMerge("These two players are playing each other. Finish or resign that match first.")
    offers.withdraw_between(connection, kept.id, moved.id)
    keys = connection.scalars(delete(SEATS).where(*shared).returning(SEATS.c.match_key)).all()
    for table in (HANDS, DRILLS):
        connection.execute(delete(table).where(table.c.match_key.in_(keys), table.c.player_id == moved.id))
