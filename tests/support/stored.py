"""Reaches behind a running server, to arrange what play alone can't."""

from contextlib import contextmanager

from sqlalchemy import text

from gin_rummy.play.players import caller_of
from gin_rummy.store import matches
from gin_rummy.store.connection import open_engine, transaction

HUMAN_MS = 600_000
"""Long enough for a person to have played a match."""
_TIMES = {
    "matches": ("started_at", "updated_at", "finished_at"),
    "seats": ("started_at", "seen_at", "offered_at"),
    "friendships": ("played_at",),
    "pushes": ("due_at",),
}


@contextmanager
def database(url):
    engine = open_engine(url)
    try:
        with transaction(engine) as connection:
            yield connection
    finally:
        engine.dispose()


def execute(url, statement, **values):
    with database(url) as connection:
        result = connection.execute(text(statement), values)
        return result.all() if result.returns_rows else None


def stored_game(url, player, match):
    with database(url) as connection:
        return matches.find(connection, caller_of(player.token), match["id"]).record


def ranked_with_deals_of(url, player, number, elapsed_ms=HUMAN_MS):
    """A Ranked match whose deals are known, and which began that long ago."""
    match = player.start(mode="ranked")
    change = "UPDATE matches SET seed = :seed, started_at = started_at - :elapsed WHERE id = :id"
    execute(url, change, seed=f"match-{number}", elapsed=elapsed_ms, id=match["id"])
    return player.reload(match)


def slow_down(url, match):
    """Makes a live match old enough that a win sets a person's records."""
    execute(url, "UPDATE matches SET started_at = started_at - :ms WHERE id = :id", ms=HUMAN_MS, id=match["id"])
    return match


def pass_time(url, ms):
    """Moves the clock on for every match, by moving its times back."""
    with database(url) as connection:
        for table, columns in _TIMES.items():
            connection.execute(text(f"UPDATE {table} SET {', '.join(f'{name} = {name} - {ms}' for name in columns)}"))
