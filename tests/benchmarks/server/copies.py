"""Fills a SQLite database with copies of its one match, as playing them would take hours."""

import sqlite3
from contextlib import closing

_OF_A_MATCH = ("seats", "steps", "hands", "drills")


def copy_match(url, matches, *, player="player_id", opponent="opponent", before=""):
    """`player` and `opponent` are SQL for a copy's own, in terms of its number `n`."""
    changed = {
        "key": "n",
        "match_key": "n",
        "id": "lower(hex(randomblob(length(id) / 2)))",
        "player_id": player,
        "opponent": opponent,
        **{time: f"{time} - n * 600000" for time in ("started_at", "finished_at", "played_at", "due_at")},
    }
    with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as database, database:
        database.executescript(f"""
            CREATE TEMP TABLE copies AS
                WITH RECURSIVE counter(n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM counter WHERE n < {matches})
                SELECT n FROM counter;
            {before}
        """)
        for table in ("matches", *_OF_A_MATCH):
            columns = [name for _, name, *_ in database.execute(f"PRAGMA table_info({table})")]
            values = ", ".join(changed.get(name, name) for name in columns)
            original = "key" if table == "matches" else "match_key"
            database.execute(f"INSERT INTO {table} SELECT {values} FROM copies CROSS JOIN {table} WHERE {original} = 1")
        database.commit()
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
