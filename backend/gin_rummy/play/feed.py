"""The feed: a player's matches that have changed since a cursor, of every kind."""

from __future__ import annotations

from typing import NamedTuple

from sqlalchemy import Connection

from gin_rummy.game.players import Player
from gin_rummy.play.matches import shown
from gin_rummy.play.players import Caller
from gin_rummy.play.services import Services
from gin_rummy.play.waiting import Interest
from gin_rummy.store import changes, devices, matches, players
from gin_rummy.store.matches import PlayerMatch
from gin_rummy.system import now_ms
from gin_rummy.wire.matches import Match

PAGE_MATCHES, PAGE_ENTRIES = 25, 1000


class Cursor(NamedTuple):
    """A row of the change log. While all the matches are being listed, also the key of the last one listed."""

    key: int
    at: int
    listed_to: int | None = None

    @classmethod
    def read(cls, text: str) -> Cursor:
        return cls(*map(int, text.split("-")))

    def __str__(self) -> str:
        return "-".join(str(part) for part in self if part is not None)


class Page(NamedTuple):
    player: Player
    matches: list[Match]
    now: int
    """From before the matches were shown, so that one whose `changes_at` has come by then shows the change."""
    cursor: Cursor
    has_more: bool = False
    is_reset: bool = False
    fingerprints: list[str] | None = None
    recovery_fingerprint: str | None = None
    clients: frozenset[str | None] = frozenset()
    """Those that made the changes."""


async def read(services: Services, caller: Caller, cursor: Cursor | None, seconds: float, client: str | None) -> Page:
    """Returns the next page of the feed, after waiting up to `seconds` for there to be one."""
    page = await services.browse(caller, _page, caller, cursor)
    is_own = client is not None and page.clients == {client} and not page.has_more
    if not seconds or (page.cursor != cursor and not is_own):
        return page
    await services.watcher.wait(Interest(page.player.id, page.cursor.key, except_client=client), seconds)
    return page if services.watcher.is_closed else await services.browse(caller, _page, caller, cursor)


def _page(connection: Connection, caller: Caller, cursor: Cursor | None) -> Page:
    player = players.known(players.find(connection, caller))
    entries = changes.starting_at(connection, player.id, cursor.key, PAGE_ENTRIES) if cursor else []
    if cursor is None or not entries or (entries[0].key, entries[0].at) != (cursor.key, cursor.at):
        # The cursor is taken first, so that whatever changes during the listing follows it.
        latest = changes.latest(connection, player.id)
        listed = _listing(connection, player, Cursor(latest.key, latest.at))
        return listed._replace(
            is_reset=True,
            fingerprints=devices.fingerprints(connection, player.id),
            recovery_fingerprint=devices.recovery_fingerprint(connection, player.id),
        )
    if cursor.listed_to is not None:
        return _listing(connection, player, cursor)
    return _changes(connection, player, entries)


def _listing(connection: Connection, player: Player, cursor: Cursor) -> Page:
    found = matches.newest_first(connection, player.id, cursor.listed_to, PAGE_MATCHES + 1)
    listed_to = found[PAGE_MATCHES - 1].key if len(found) > PAGE_MATCHES else None
    return _page_of(player, found[:PAGE_MATCHES], cursor._replace(listed_to=listed_to), listed_to is not None)


def _changes(connection: Connection, player: Player, entries: list[changes.Entry]) -> Page:
    """Reads the matches that the entries name, but for the first, which is the cursor's own."""
    keys: set[int] = set()
    last = entries[0]
    for last in entries[1:]:
        keys |= set() if last.match_key is None else {last.match_key}
        if len(keys) == PAGE_MATCHES:
            break
    found = matches.with_keys(connection, player.id, keys) if keys else []
    has_more = last is not entries[-1] or len(entries) == PAGE_ENTRIES
    page = _page_of(player, found, Cursor(last.key, last.at), has_more)
    return page._replace(clients=frozenset(entry.client for entry in entries[1:]))


def _page_of(player: Player, found: list[PlayerMatch], cursor: Cursor, has_more: bool) -> Page:
    now = now_ms()
    return Page(player, list(map(shown, found)), now, cursor, has_more)
