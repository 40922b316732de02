import os
import signal
import socket
import sqlite3
import subprocess
import sys
from functools import partial
from pathlib import Path

import psutil
import pytest

from gin_rummy.cli import start_up
from gin_rummy.settings import Settings
from tests.support.client import Player
from tests.support.server import GIN_RUMMY, Server, clean_environment, free_port, is_alive, wait_until
from tests.support.stored import execute


def assert_one_line(result, *causes):
    status, output, errors = result
    assert (status, output, errors.count("\n")) == (1, "", 1), errors
    assert all(cause in errors for cause in causes), errors


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux lets a test move the data folder and the browser")
def test_the_bare_command_serves_on_loopback_and_opens_the_browser(tmp_path):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" > {opened}\n')
    browser.chmod(0o755)
    env = clean_environment(BROWSER=str(browser), XDG_DATA_HOME=str(tmp_path), GIN_RUMMY_PORT="0", GIN_RUMMY_HOST="::")
    with subprocess.Popen(GIN_RUMMY, env=env, stdout=subprocess.PIPE, text=True) as game:
        try:
            announcement = game.stdout.readline()
            address = wait_until(lambda: opened.exists() and opened.read_text().strip(), "the browser")
            assert address in announcement
            assert Player(address).start()["phase"] == "draw"
            listening = [link for link in psutil.Process(game.pid).net_connections() if link.status == "LISTEN"]
            assert [link.laddr.ip for link in listening] == ["127.0.0.1"]
        finally:
            game.terminate()
    assert (tmp_path / "gin-rummy/gin-rummy.sqlite3").stat().st_mode & 0o777 == 0o600


@pytest.mark.slow
def test_several_workers_share_one_database(postgres):
    with Server(postgres.new_database(), workers=2) as server:
        assert len(psutil.Process(server.process.pid).children()) >= 2
        player = Player(server.url)
        player.http.headers["Connection"] = "close"
        assert player.finish_hand(player.start("careful"))["hands"]


def test_an_option_beats_a_variable_which_beats_the_default():
    variables = {"GIN_RUMMY_PORT": "81", "GIN_RUMMY_WORKERS": "3", "GIN_RUMMY_HOST": "", "GIN_RUMMY_RATE_LIMITS": "OFF"}
    settings = Settings.read(variables, {"port": "82", "workers": None})
    assert settings == Settings(port=82, workers=3, rate_limits=False)
    assert Settings.read(settings.as_environment()) == settings


def test_an_empty_database_url_is_not_taken_for_the_default(gin_rummy):
    assert_one_line(gin_rummy("serve", "--database-url", ""), "--database-url", "give a URL")


def test_the_variable_that_kubernetes_sets_for_a_service_is_not_taken_for_the_port():
    assert Settings.read({"GIN_RUMMY_PORT": "tcp://10.96.0.7:80"}) == Settings()


def test_a_sqlite_too_old_to_start_a_match_is_refused(gin_rummy, monkeypatch, tmp_path):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    assert_one_line(gin_rummy("serve", "--port", 0, "--database-url", f"sqlite:///{tmp_path}/game"), "3.35 or later")


@pytest.mark.slow
def test_postgresql_works_in_sql_ascii_and_is_refused_where_it_could_not(gin_rummy, postgres):
    with Server(postgres.new_database("ENCODING SQL_ASCII TEMPLATE template0")) as server:
        player = Player(server.url, name="Zoë 李")
        assert player.get("/players/me")["name"] == "Zoë 李"
        assert player.finish_hand(player.start("careful"))["hands"]

    latin = postgres.new_database("ENCODING LATIN1 TEMPLATE template0")
    assert_one_line(gin_rummy("serve", "--port", 0, "--database-url", latin), "LATIN1", "UTF8")
    read_only = f"{server.database_url}?options=-c%20default_transaction_read_only%3Don"
    assert_one_line(gin_rummy("serve", "--port", 0, "--database-url", read_only), "read-only")


def test_the_start_names_the_database_whether_it_is_new_and_what_is_missing(tmp_path, monkeypatch):
    settings = Settings(database_url=f"sqlite:///{tmp_path}/game.sqlite3", backups=False)
    assert start_up.prepare(settings) == [f"Database: {tmp_path}/game.sqlite3 (new)", "Backups: off"]
    monkeypatch.setattr(start_up, "page_folder", lambda: tmp_path)
    assert "Missing: the page" in start_up.prepare(settings)[-1]
    (tmp_path / "index.html").touch()
    database, _, missing = start_up.prepare(settings)
    assert (database, "Missing: offline play" in missing) == (f"Database: {tmp_path}/game.sqlite3", True)


@pytest.mark.slow
@pytest.mark.parametrize(("workers", "ending"), [(1, "hang-up"), (2, "hang-up"), (2, "kill -9")])
def test_no_process_outlives_a_closed_terminal_or_a_killed_supervisor(request, tmp_path, workers, ending):
    # If the tests run under `nohup`, the server would inherit its deafness to a hang-up.
    request.addfinalizer(partial(signal.signal, signal.SIGHUP, signal.signal(signal.SIGHUP, signal.SIG_DFL)))
    file = tmp_path / "game.sqlite3"
    with Server(f"sqlite:///{file}", workers=workers) as server:
        player = Player(server.url)
        match = player.finish_hand(player.start("master"))
        family = [supervisor := psutil.Process(server.process.pid), *supervisor.children(recursive=True)]
        for process in family if ending == "hang-up" else [supervisor]:
            process.send_signal(signal.SIGHUP if ending == "hang-up" else signal.SIGKILL)
        wait_until(lambda: not any(map(is_alive, family)), "every process to exit")
    if workers == 1:
        assert not Path(f"{file}-wal").exists()
    assert execute(server.database_url, "SELECT version FROM matches") == [(match["version"],)]


def test_a_busy_port_gets_one_line(gin_rummy):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert_one_line(gin_rummy("serve", "--port", port), f"Port {port} is already in use")


@pytest.mark.parametrize(
    ("name", "value"),
    [("PORT", "http"), ("PORT", "70000"), ("WORKERS", "0"), ("RATE_LIMITS", "maybe"), ("TRUSTED_PROXIES", "proxy")],
)
def test_a_bad_variable_gets_one_line(gin_rummy, name, value):
    os.environ[f"GIN_RUMMY_{name}"] = value
    assert_one_line(gin_rummy("serve"), f"GIN_RUMMY_{name}", value)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("sqlite:///{folder}/missing/game.sqlite3", "unable to open"),
        ("sqlite:///{folder}/notes.txt", "not a database"),
        ("sqlite://", "must be a file"),
        ("{folder}/game.sqlite3", "sqlite:///FILE"),
        ("mysql://user:secret@127.0.0.1/game", "mysql databases aren't supported"),
        ("postgresql://user:secret@127.0.0.1:{closed_port}/game", "refused"),
    ],
)
def test_an_unusable_database_gets_one_line_without_its_password(gin_rummy, tmp_path, url, cause):
    (tmp_path / "notes.txt").write_text("Not a database. " * 100)
    result = gin_rummy("serve", "--port", 0, "--database-url", url.format(folder=tmp_path, closed_port=free_port()))
    assert_one_line(result, cause)
    assert "secret" not in result[2]


@pytest.mark.parametrize("option", [("--port", 80), ("--database-url=sqlite:///game",)])
def test_an_option_of_serve_without_the_command_is_named_as_one(gin_rummy, capsys, option):
    with pytest.raises(SystemExit, match="2"):
        gin_rummy(*option)
    assert "is an option of `gin-rummy serve`" in capsys.readouterr().err
