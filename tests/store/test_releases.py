"""What a release stored must open whole in every later one. Add a folder for a new format, and never edit one."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy
from alembic import command

from gin_rummy.store.revisions import alembic_config
from gin_rummy.system import now_ms
from tests.support.client import Player, ok, timeless
from tests.support.friends import Friend
from tests.support.server import Server
from tests.support.stored import database, execute


def releases_with(name):
    folders = [path.parent for path in sorted((Path(__file__).parents[1] / "fixtures").glob(f"release-*/{name}"))]
    return pytest.mark.parametrize("release", folders, ids=lambda folder: folder.name)


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


def assert_holds(now, then, where):
    """Later releases may add fields, and may change none. Accuracy and the history of it were derived, and are gone."""
    if isinstance(then, dict):
        for name, value in then.items():
            if not ("accuracy" in then and name in ("accuracy", "history")):
                assert_holds(now[name], value, f"{where}.{name}")
    elif isinstance(then, list):
        for place, (item, value) in enumerate(zip(now, then, strict=True)):
            assert_holds(item, value, f"{where}[{place}]")
    else:
        assert now == then, where


def install(release, url):
    """Put a release's database at an empty URL. PostgreSQL gets that release's tables, and the same rows."""
    if url.startswith("sqlite"):
        shutil.copy(release / "database.sqlite", url.removeprefix("sqlite:///"))
        return
    with (
        closing(sqlite3.connect(f"file:{release}/database.sqlite?immutable=1", uri=True)) as source,
        database(url) as copy,
    ):
        source.row_factory = sqlite3.Row
        command.upgrade(alembic_config(copy), source.execute("SELECT * FROM alembic_version").fetchone()[0])
        schema = sqlalchemy.MetaData()
        schema.reflect(copy, only=lambda name, _: name != "alembic_version")
        for table in schema.sorted_tables:
            for row in source.execute(f"SELECT * FROM {table.name}"):
                copy.execute(table.insert(), dict(row))
        copy.exec_driver_sql("SELECT setval('matches_key_seq', max(key)) FROM matches")


@releases_with("database.sqlite")
@pytest.mark.slow
def test_a_released_database_answers_as_it_did_and_plays_on(release, database_url):
    recorded = read(release / "database-replies.json")
    install(release, database_url)
    with Server(database_url) as server:
        player = Player(server.url, token=recorded["token"])
        for path, reply in recorded["replies"].items():
            assert_holds(ok(player.http.get(path)), reply, path)
        live = [match for match in player.get("/matches")["items"] if match["seed"] is None]
        assert [player.step(match)["version"] for match in live] == [match["version"] + 1 for match in live] != []

        hands = sum(figures["hands_played"] for figures in player.get("/players/me/stats").values())
        while ok(player.http.post("/players/me/analyses"))["pending"]:
            pass
        assert player.get("/players/me/weaknesses")["hands"] >= hands > 0
        assert player.get("/players/me/history", result="won")["items"][0]["points_lost"] is not None
        assert player.start()["id"] == player.get("/matches")["items"][0]["id"]


@pytest.mark.slow
def test_release_2s_matches_count_in_the_tally_and_its_request_for_a_rematch_is_an_offer(database_url):
    release = Path(__file__).parents[1] / "fixtures/release-2"
    install(release, database_url)
    asked = f"UPDATE matches SET asked_by = 1, updated_at = {now_ms()} WHERE opponent = 'friend' AND winner = 0"
    execute(database_url, asked)
    with Server(database_url) as server:
        hana = Friend(server.url, token=read(release / "database-replies.json")["token"])
        [gus] = hana.friends()
        assert (gus["name"], gus["won"], gus["lost"]) == ("Gus", 1, 0)
        live, won = hana.get("/players/me/history", friend=gus["id"])["items"]
        compared = hana.get(f"/players/me/friends/{gus['id']}/comparison")
        # Both seats are graded again, and the migrated totals must give up exactly the earlier coach's marks.
        assert compared == hana.get(f"{won['path']}/comparison") | {"hands": 1, "pending": 0}

        offer = hana.get("/friend-matches")["items"][0]
        assert (offer["needs_you"], offer["first_seat"]) == ("offer", "opponent")
        assert ok(hana.send(hana.reload(won), "rematch"))["rematch_id"] == offer["id"]
        ok(hana.send(hana.reload(live), "resign"))
        assert [(friend["won"], friend["lost"]) for friend in hana.friends()] == [(1, 1)]


@releases_with("transcript.json")
def test_a_released_transcript_imports_whole(release, server):
    transcript, player = read(release / "transcript.json"), Player(server.url)
    match = ok(player.send_transcript(transcript))
    assert_holds(player.transcript(match), transcript, "transcript")
    assert_holds(timeless(match), read(release / "transcript-match.json"), "match")
