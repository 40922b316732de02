"""Making and withdrawing offers. Each runs with both friends locked, so that two that cross make one match."""

from sqlalchemy import Connection

from gin_rummy.engine.errors import WrongPhase
from gin_rummy.game import offers as rules
from gin_rummy.game.decisions import decide
from gin_rummy.game.errors import NoSuchMatch
from gin_rummy.game.friends import HOST, OFFER_MS
from gin_rummy.game.log import Change, Command
from gin_rummy.game.players import Friendship
from gin_rummy.game.record import Preset, Record
from gin_rummy.store import friendships, ledger, matches, players
from gin_rummy.store.errors import TryAgain
from gin_rummy.store.matches import PLAYER_MATCHES, PlayerMatch
from gin_rummy.store.tables import SEATS
from gin_rummy.system import now_ms, random_hex


def make(connection: Connection, token_hash: str, friend_id: str, match_id: str | None) -> PlayerMatch:
    """Offers a friend a match, accepts the one that they have offered, or returns the one that stands."""
    own, theirs = friendships.lock(connection, friendships.load(connection, token_hash, friend_id))
    if match_id is not None:
        answered_id = friendships.last_answer(connection, own, match_id) or match_id
        if matches.exists(connection, answered_id):
            return _own(connection, own, answered_id)
    rules.require_welcome(own, theirs)
    if offer := _meant(connection, theirs):
        _answer(connection, _own(connection, own, offer.id), Command.ACCEPT)
    elif (offer := _meant(connection, own)) is None:
        _add(connection, own, theirs, offer := rules.offer(HOST, now_ms(), random_hex, preset=Preset(match_id)))
    if match_id is not None and match_id != offer.id:
        friendships.note_answer(connection, own, match_id, offer.id)
    return _own(connection, own, offer.id)


def rematch(connection: Connection, finished: PlayerMatch, asking: Change) -> bool:
    """Offers a match with the seats swapped, or accepts the friend's. Returns False if the match has changed."""
    seated = players.seated(connection, finished.key)
    known = friendships.between(connection, seated.get(finished.seat, ""), seated.get(finished.seat.other, ""))
    if known is None:
        raise WrongPhase("The other player is gone, so there can be no rematch.")
    own, theirs = friendships.lock(connection, known)
    rules.require_welcome(own, theirs)
    if matches.by_key(connection, finished.key) != finished.record:
        return False
    if offer := _meant(connection, theirs, finished.record.id):
        _answer(connection, _own(connection, own, offer.id), Command.ACCEPT, rematch_of=finished.record.id)
        return True
    if ledger.commit(connection, finished, asking) is None:
        return False
    if replaced := _meant(connection, own, finished.record.id):
        _answer(connection, _own(connection, own, replaced.id), Command.CANCEL)
    offer = rules.offer(finished.seat.other, asking.record.updated_at, random_hex, finished.record.id)
    _add(connection, own, theirs, offer)
    return True


def withdraw_between(connection: Connection, player_id: str, other_id: str, *, but_the_newest: bool = False) -> None:
    """Cancels the standing offers of two locked players, in the first one's name."""
    own, theirs = (
        friendships.between(connection, player_id, other_id),
        friendships.between(connection, other_id, player_id),
    )
    if own is None or theirs is None:
        return
    standing = sorted(_made_to(connection, own) + _made_to(connection, theirs), key=lambda offer: offer.started_at)
    for offer in standing[:-1] if but_the_newest and not (own.removed or theirs.removed) else standing:
        _answer(connection, _own(connection, own, offer.id), Command.CANCEL)


def _made_by(connection: Connection, player_id: str) -> list[PlayerMatch]:
    standing = (SEATS.c.player_id == player_id, SEATS.c.offered_at > now_ms() - OFFER_MS)
    return matches.fetch(connection, PLAYER_MATCHES.where(*standing).order_by(SEATS.c.offered_at))


def _made_to(connection: Connection, friend: Friendship) -> list[Record]:
    """Lists the standing offers that a player has made to a friend."""
    made = _made_by(connection, friend.player_id)
    return [each.record for each in made if friend.other_id in players.seated(connection, each.key).values()]


def _meant(connection: Connection, friend: Friendship, rematch_of: str | None = None) -> Record | None:
    return rules.meant_by(_made_to(connection, friend), rematch_of)


def _own(connection: Connection, own: Friendship, match_id: str) -> PlayerMatch:
    found = matches.of_player(connection, own.player_id, match_id)
    if found is None or not found.record.policy.two_players:
        raise NoSuchMatch("friend-matches")
    return found


def _add(connection: Connection, own: Friendship, theirs: Friendship, offer: Record) -> None:
    rules.require_room_to_offer(len(_made_by(connection, own.player_id)))
    ledger.add_offer(connection, offer, own, theirs)


def _answer(connection: Connection, offer: PlayerMatch, request: Command, rematch_of: str | None = None) -> None:
    record = offer.record._replace(rematch_of=rematch_of or offer.record.rematch_of)
    change = decide(record, offer.seat, request, now_ms(), random_hex)
    if change is None or ledger.commit(connection, offer, change) is None:
        raise TryAgain
