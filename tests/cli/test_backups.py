"""Backups that are asked for and automatic ones, and restoring them, on SQLite."""

import os
import shutil
import signal
import sqlite3
import subprocess
import threading
import time
from contextlib import closing, nullcontext
from pathlib import Path
from types import SimpleNamespace

import pytest

from gin_rummy.cli import start_up
from gin_rummy.settings import BACKUP_DAYS, Settings
from gin_rummy.store import backups
from gin_rummy.store.errors import BackupFailed, DatabaseDamaged, DatabaseUnusable
from gin_rummy.store.migrate import migrate
from tests.support.client import Player
from tests.support.server import GIN_RUMMY, Server, clean_environment, wait_until

RELEASED = Path(__file__).parents[1] / "fixtures/release-1/database.sqlite"


@pytest.fixture
def file(tmp_path):
    return Path(shutil.copy(RELEASED, tmp_path / "game.sqlite3"))


def contents(file):
    with closing(sqlite3.connect(file)) as database:
        return sorted(database.iterdump())


def pass_days(file, days):
    for copy in backups.folder_of(file).iterdir():
        os.utime(copy, (earlier := copy.stat().st_mtime - days * 86_400, earlier))


def kinds(file):
    return sorted(copy.stem.split("-", 4)[-1] for copy in backups.automatic_copies(file))


def fill_disk(monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=50 * 2**20))


def zero_a_page(file, page=10):
    with file.open("r+b") as damaged:
        damaged.seek(page * 4096)
        damaged.write(bytes(4096))


@pytest.mark.slow
def test_a_backup_made_during_play_serves_on_its_own(gin_rummy, server, tmp_path):
    player, copy = Player(server.url), tmp_path / "copy.sqlite3"
    match = player.finish_hand(player.start(number=1))
    playing = threading.Thread(target=player.finish, args=(match,))
    playing.start()
    assert gin_rummy("backup", copy, "--database-url", server.database_url)[0] == 0
    playing.join()

    before = copy.read_bytes()
    status, _, errors = gin_rummy("backup", copy, "--database-url", server.database_url)
    assert (status, "exists already" in errors, copy.read_bytes()) == (1, True, before)
    assert copy.stat().st_mode & 0o777 == 0o600
    with Server(f"sqlite:///{copy}") as restored:
        there = Player(restored.url, token=player.token)
        assert there.reload(match)["version"] >= match["version"]
        assert there.finish(there.reload(match))["hands"] == player.reload(match)["hands"]


@pytest.mark.slow
def test_a_backup_killed_at_any_moment_leaves_no_file_that_passes_for_a_good_one(file, tmp_path):
    with closing(sqlite3.connect(file)) as database:
        database.executescript("CREATE TABLE bulk (bytes); INSERT INTO bulk VALUES (zeroblob(60e6)), (zeroblob(1))")

    def written(folder):
        return sum(os.path.getsize(Path(root, name)) for root, _, names in os.walk(folder) for name in names)  # noqa: PTH202

    outcomes = []
    for number, moment in [(signal.SIGKILL, size) for size in (0, 1, 30e6, 60e6, 1e9)] + [(signal.SIGTERM, 1)]:
        (folder := tmp_path / f"{number}-{moment}").mkdir()
        command = [*GIN_RUMMY, "backup", folder / "copy.sqlite3", "--database-url", f"sqlite:///{file}"]
        with subprocess.Popen(command, env=clean_environment()) as backup:
            while backup.poll() is None and not (any(folder.iterdir()) and tolerant(written, folder) >= moment):
                time.sleep(0.001)
            backup.send_signal(number)
        visible = [path for path in folder.iterdir() if not path.name.startswith(".unfinished-")]
        outcomes.append(bool(visible))
        for copy in visible:
            with closing(sqlite3.connect(copy)) as database:
                assert database.execute("SELECT sum(length(bytes)) FROM bulk").fetchall() == [(60_000_001,)]
        if number == signal.SIGTERM:
            assert list(folder.iterdir()) == visible
        shutil.rmtree(folder)
    assert set(outcomes) == {True, False}


def tolerant(measure, folder):
    """A file may be renamed while it is measured."""
    try:
        return measure(folder)
    except FileNotFoundError:
        return 0


@pytest.mark.parametrize(
    "spoil",
    [
        lambda copy: copy.write_bytes(b""),
        lambda copy: copy.write_bytes(copy.read_bytes()[: copy.stat().st_size // 2]),
        lambda copy: copy.write_text("Not a database. " * 100),
        zero_a_page,
        Path.unlink,
    ],
    ids=["empty", "cut short", "text", "a page lost", "missing"],
)
def test_a_bad_backup_is_refused_and_the_database_stays(gin_rummy, file, tmp_path, spoil):
    spoil(copy := Path(shutil.copy(file, tmp_path / "copy")))
    status, _, errors = gin_rummy("restore", copy, "--database-url", f"sqlite:///{file}")
    assert (status, errors.count("\n"), str(copy) in errors) == (1, 1, True), errors
    assert file.read_bytes() == RELEASED.read_bytes()


@pytest.mark.slow
def test_a_restore_refuses_a_live_database_and_sets_a_crashed_one_aside_with_its_log(gin_rummy, file, tmp_path):
    (link := tmp_path / "link").symlink_to(file)
    with Server(url := f"sqlite:///{link}") as server:
        [copy] = backups.automatic_copies(file, "before-upgrade")
        match = Player(server.url).start()
        status, _, errors = gin_rummy("restore", copy, "--database-url", url)
        assert (status, "in use" in errors) == (1, True)
        server.kill()
    assert Path(f"{file}-wal").stat().st_size > 0
    status, output, _ = gin_rummy("restore", copy, "--database-url", url)
    [set_aside] = backups.automatic_copies(file, "before-restore")
    assert (status, str(set_aside) in output, link.is_symlink()) == (0, True, True)
    assert contents(link) == contents(shutil.copy(RELEASED, tmp_path))
    assert match["id"] in str(contents(set_aside))


@pytest.mark.parametrize("spoil", [Path.unlink, lambda file: file.write_text("Garbage. " * 100)])
def test_a_restore_replaces_a_database_that_is_missing_or_ruined(file, tmp_path, spoil):
    backups.back_up(file, copy := tmp_path / "copy")
    spoil(file)
    Path(f"{file}-wal").write_text("The log of another database.")
    backups.restore(copy, file)
    assert (Path(f"{file}-wal").exists(), contents(file)) == (False, contents(copy))


@pytest.mark.slow
def test_a_server_backs_up_by_itself(file):
    with Server(f"sqlite:///{file}") as server:
        wait_until(lambda: kinds(file) == ["before-upgrade", "daily"], "both copies")
        wait_until(lambda: "(upgraded)" in server.log, "the report")
        assert str(backups.automatic_copies(file, "before-upgrade")[0]) in server.log


def test_a_few_daily_copies_are_kept_and_no_copy_for_longer_than_is_promised(file):
    migrate(f"sqlite:///{file}")
    (backups.folder_of(file) / ".unfinished-copy-killed").mkdir()
    for day in range(BACKUP_DAYS + 1):
        backups.back_up_if_due(file)
        backups.back_up_if_due(file)
        assert kinds(file) == ["before-upgrade"] * (day < BACKUP_DAYS) + ["daily"] * min(day + 1, backups.DAILY_COPIES)
        pass_days(file, 1)
    assert not list(backups.folder_of(file).glob(".unfinished*"))
    assert f"deletes any copy after {BACKUP_DAYS} days" in (RELEASED.parents[3] / "docs/hosting.md").read_text()


def test_no_copy_fills_the_disk_and_no_upgrade_goes_without_one(file, monkeypatch):
    fill_disk(monkeypatch)
    with pytest.raises(BackupFailed, match="fill the disk"):
        backups.back_up_if_due(file)
    with pytest.raises(DatabaseUnusable, match=r"fill the disk.*GIN_RUMMY_BACKUPS=off"):
        migrate(f"sqlite:///{file}")
    assert (kinds(file), file.read_bytes()) == ([], RELEASED.read_bytes())
    assert migrate(f"sqlite:///{file}", back_up=False).is_upgraded


@pytest.mark.parametrize(("copies_that_fit", "old_ones_left"), [(4, 2), (3, 2), (2, 1), (1, 3)])
def test_on_a_small_disk_old_copies_make_way_for_a_new_one_but_never_the_last(
    file, monkeypatch, copies_that_fit, old_ones_left
):
    for _ in range(backups.DAILY_COPIES):
        backups.back_up_if_due(file)
        pass_days(file, 1)
    old = backups.automatic_copies(file)
    room = 100 * 2**20 + file.stat().st_size + (copies_that_fit - 1) * old[0].stat().st_size

    def disk_usage(_):
        return SimpleNamespace(free=room - sum(copy.stat().st_size for copy in backups.automatic_copies(file)))

    monkeypatch.setattr(shutil, "disk_usage", disk_usage)
    with pytest.raises(BackupFailed) if copies_that_fit == 1 else nullcontext():
        backups.back_up_if_due(file)
    left = backups.automatic_copies(file)
    assert (left[:old_ones_left], len(left)) == (old[-old_ones_left:], old_ones_left + (copies_that_fit > 1))


def test_the_copies_of_a_damaged_database_do_not_expire(file):
    backups.back_up_if_due(file)
    pass_days(file, 30)
    zero_a_page(file)
    with pytest.raises(DatabaseDamaged):
        backups.back_up_if_due(file)
    assert kinds(file) == ["daily"]


def test_a_new_database_in_the_place_of_a_lost_one_offers_its_copies_and_spares_them(file, monkeypatch):
    backups.back_up_if_due(file)
    pass_days(file, 30)
    file.unlink()
    monkeypatch.setattr(backups, "back_up_daily", lambda _: None)
    report = start_up.prepare(Settings(database_url=f"sqlite:///{file}"))
    backups.back_up_if_due(file)
    [copy] = backups.automatic_copies(file)
    assert f'gin-rummy restore "{copy}"' in report[-1]
