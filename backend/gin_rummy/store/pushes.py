"""Web Push subscriptions, and the queue of alerts for them.

An alert is queued in the transaction that changes its match, and any worker sends it later: a transactional outbox.
Whoever adds or drops a subscription holds its player's lock.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from gin_rummy.engine.moves import Seat
from gin_rummy.game.alerts import Alert, alerts_of
from gin_rummy.game.record import FRIEND, Record
from gin_rummy.store import matches, players
from gin_rummy.store.matches import PLAYER_MATCHES, PlayerMatch
from gin_rummy.store.tables import PUSH_KEY, PUSHES, SEATS, SUBSCRIPTIONS, TOKENS
from gin_rummy.store.upsert import upsert

DEVICES_TOLD = 10
"""The most subscriptions that a player has. One more takes the place of the one renewed longest ago."""
_MATCHES_CAUGHT_UP = 50
_SUBSCRIBERS = (
    select(SUBSCRIPTIONS.c.token_hash)
    .join(TOKENS)
    .where(TOKENS.c.player_id == bindparam("player_id"))
    .order_by(SUBSCRIPTIONS.c.renewed_at.desc())
)
_CANCEL = delete(PUSHES).where(*(PUSHES.c[name] == bindparam(name) for name in ("match_key", "seat", "kind")))


class Subscription(NamedTuple):
    token_hash: str
    endpoint: str
    p256dh: str
    auth: str
    contact: str


class Push(NamedTuple):
    """An alert that a worker has taken, with all that it needs to send it."""

    key: int
    kind: str
    tries: int
    subscription: Subscription
    match: PlayerMatch
    seen_at: int | None


def private_key(connection: Connection) -> str:
    key: str = connection.execute(select(PUSH_KEY.c.private_key)).scalar_one()
    return key


def _subscribers(connection: Connection, player_id: str) -> Sequence[str]:
    return connection.scalars(_SUBSCRIBERS, {"player_id": player_id}).all()


def subscribe(connection: Connection, subscription: Subscription, now: int) -> None:
    """Stores or renews a device's subscription. A new one is also told of deadlines that are already running."""
    token_hash = subscription.token_hash
    player = players.lock_caller(connection, token_hash)
    # A browser that has become another player, or taken a new token, keeps its endpoint.
    for holder in connection.scalars(
        select(SUBSCRIPTIONS.c.token_hash).filter_by(endpoint=subscription.endpoint)
    ).all():
        if holder != token_hash:
            drop(connection, holder)
    others = [each for each in _subscribers(connection, player.id) if each != token_hash]
    for oldest in others[DEVICES_TOLD - 1 :]:
        drop(connection, oldest)
    is_new = _subscription(connection, token_hash) is None
    upsert(connection, SUBSCRIPTIONS, subscription._asdict() | {"renewed_at": now})
    own = PLAYER_MATCHES.where(SEATS.c.player_id == player.id, SEATS.c.opponent == FRIEND)
    latest = own.order_by(SEATS.c.started_at.desc()).limit(_MATCHES_CAUGHT_UP)
    for match in matches.fetch(connection, latest) if is_new else []:
        coming = [alert for alert in alerts_of(match.record, match.seat) if alert.due_at > now]
        _add(connection, [token_hash], match.key, match.seat, coming)


def drop(connection: Connection, token_hash: str, *, only_at: str | None = None) -> None:
    """Deletes a device's subscription, with its alerts. With `only_at`, one that has moved elsewhere stays."""
    players.lock_holder(connection, token_hash)
    own = delete(SUBSCRIPTIONS).filter_by(token_hash=token_hash)
    connection.execute(own if only_at is None else own.filter_by(endpoint=only_at))


def follow(connection: Connection, key: int, seated: Mapping[Seat, str], before: Record | None, after: Record) -> None:
    """Queues the alerts that a change of a match brings, and cancels those that it makes untrue."""
    for seat, player_id in seated.items():
        old, new = alerts_of(before, seat) if before else set(), alerts_of(after, seat)
        if old != new and (subscribers := _subscribers(connection, player_id)):
            for alert in old - new:
                connection.execute(_CANCEL, {"match_key": key, "seat": int(seat), "kind": alert.kind})
            _add(connection, subscribers[:DEVICES_TOLD], key, seat, new - old)


def _add(connection: Connection, token_hashes: Sequence[str], key: int, seat: Seat, alerts: Iterable[Alert]) -> None:
    place = {"match_key": key, "seat": int(seat)}
    if rows := [place | alert._asdict() | {"token_hash": each} for alert in alerts for each in token_hashes]:
        connection.execute(insert(PUSHES), rows)


def due(connection: Connection, now: int, limit: int) -> Sequence[int]:
    query = select(PUSHES.c.key).where(PUSHES.c.due_at <= now).order_by(PUSHES.c.due_at).limit(limit)
    return connection.scalars(query).all()


def take(connection: Connection, keys: Sequence[int], now: int, until: int) -> list[int]:
    """Takes those of the alerts that no other worker has. If this one dies, they fall due again at `until`."""
    still_due = update(PUSHES).where(PUSHES.c.key.in_(keys), PUSHES.c.due_at <= now)
    return list(connection.scalars(still_due.values(due_at=until, tries=PUSHES.c.tries + 1).returning(PUSHES.c.key)))


def load(connection: Connection, key: int) -> Push | None:
    """Returns None if the alert has been canceled, or its device's player no longer has that seat."""
    row = connection.execute(select(PUSHES).filter_by(key=key)).first()
    if row is None or (subscription := _subscription(connection, row.token_hash)) is None:
        return None
    place = (SEATS.c.match_key == row.match_key, SEATS.c.seat == row.seat)
    holder = select(TOKENS.c.player_id).filter_by(token_hash=row.token_hash).scalar_subquery()
    for match in matches.fetch(connection, PLAYER_MATCHES.where(*place, SEATS.c.player_id == holder)):
        seen_at = connection.scalar(select(SEATS.c.seen_at).where(*place))
        return Push(key, row.kind, row.tries, subscription, match, seen_at)
    return None


def postpone(connection: Connection, key: int, until: int) -> None:
    connection.execute(update(PUSHES).filter_by(key=key).values(due_at=until))


def finish(connection: Connection, key: int) -> None:
    connection.execute(delete(PUSHES).filter_by(key=key))


def _subscription(connection: Connection, token_hash: str) -> Subscription | None:
    query = select(*(SUBSCRIPTIONS.c[name] for name in Subscription._fields)).filter_by(token_hash=token_hash)
    return next(map(Subscription._make, connection.execute(query).all()), None)
