"""What a release stored must open whole in every later one. Add a folder for a new format, and never edit one."""

import json
import shutil
from pathlib import Path

import pytest

from tests.support.client import Player, ok, timeless
from tests.support.server import Server

RELEASES = sorted((Path(__file__).parents[1] / "fixtures").glob("release-*"))


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


def assert_holds(now, then, where):
    """Later releases may add fields, and may change none."""
    if isinstance(then, dict):
        for name, value in then.items():
            assert_holds(now[name], value, f"{where}.{name}")
    elif isinstance(then, list):
        for place, (item, value) in enumerate(zip(now, then, strict=True)):
            assert_holds(item, value, f"{where}[{place}]")
    else:
        assert now == then, where


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_a_released_database_answers_as_it_did_and_plays_on(release, tmp_path):
    recorded = read(release / "database-replies.json")
    with Server(f"sqlite:///{shutil.copy(release / 'database.sqlite', tmp_path)}") as server:
        player = Player(server.url, token=recorded["token"])
        for path, reply in recorded["replies"].items():
            assert_holds(ok(player.http.get(path)), reply, path)
        live = [match for match in player.get("/matches")["items"] if match["seed"] is None]
        assert [player.step(match)["version"] for match in live] == [match["version"] + 1 for match in live] != []


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_a_released_transcript_imports_whole(release, server):
    transcript, player = read(release / "transcript.json"), Player(server.url)
    match = ok(player.send_transcript(transcript))
    assert_holds(player.transcript(match), transcript, "transcript")
    assert_holds(timeless(match), read(release / "transcript-match.json"), "match")
