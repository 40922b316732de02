"""`gin-rummy arena`, as its users and its manual meet it."""

import json
import os
import re
import shlex
import signal
import subprocess
import sys
from collections import Counter
from pathlib import Path

import psutil
import pytest

from gin_rummy import Position, Seat, Transcript, rank
from gin_rummy.arena.openspiel import openspiel_bot
from gin_rummy.arena.players import BUILT_IN
from gin_rummy.cli import main
from tests.support.server import clean_environment, wait_until

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs" / "arena.md").read_text(encoding="utf-8")
# With -P, as with the installed command, Python itself doesn't look in the current folder.
GIN_RUMMY = [sys.executable, "-P", "-m", "gin_rummy"]
BOTS = "tests.arena.bots"


@pytest.fixture
def arena(capsys):
    def run(arguments):
        try:
            status = main(["arena", "--jobs", "1", *arguments.split()])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


def test_json_is_alone_on_standard_output(arena):
    status, out, err = arena(f"{BOTS}:chatters learner --matches 6 --seed 4 --json")
    report = json.loads(out)
    assert (status, report["matches"], report["seed"], report["b"]["name"]) == (0, 6, 4, "learner")
    assert report["win_rate"] == report["a"]["wins"] / 6
    assert report["interval"][0] <= report["win_rate"] <= report["interval"][1]
    assert "ready" in err
    assert "6/6" in err


def test_an_odd_number_of_matches_is_rounded_up_aloud(arena):
    status, out, err = arena("baseline learner --matches 1")
    assert status == 0
    assert "of 2 matches" in out
    assert "1 is rounded up to 2" in err


@pytest.mark.parametrize(
    ("side", "message"),
    [
        ("carefull", "no player 'carefull': choose from learner, careful, sharp, master, baseline"),
        (":make", "no player ':make'"),
        ("no_such_module:make", "Can't import 'no_such_module'"),
        ("no_such_module.py:make", "without .py"),
        (f"{BOTS}:missing", "no function or class 'missing'"),
        (f"{BOTS}:not_a_factory", "no function or class 'not_a_factory'"),
        (f"{BOTS}:broken_factory", "raised OSError: no weights found"),
        (f"{BOTS}:returns_no_bot", "returned 42"),
    ],
)
def test_a_side_that_cannot_be_loaded_gets_one_line(arena, side, message):
    status, out, err = arena(f"baseline {side}")
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert message in err


def test_without_openspiel_the_error_says_how_to_get_it(arena, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyspiel", None)
    openspiel_bot.cache_clear()
    status, _, err = arena("openspiel baseline")
    assert (status, err.count("\n")) == (1, 1)
    assert "pip install open-spiel" in err


@pytest.mark.parametrize("option", ["--matches 0", "--matches many", "--matches 10000001", "--jobs -1", "--jobs 62"])
def test_a_number_out_of_range_is_refused(arena, option):
    status, _, err = arena(f"baseline baseline {option}")
    assert status == 2
    assert f"'{option.split()[1]}' is not a whole number from 1 to" in err


@pytest.mark.slow
def test_saved_matches_are_the_ones_played_and_the_analysis_is_of_as_moves_in_them(arena, tmp_path):
    status, out, _ = arena(f"baseline careful --matches 2 --save {tmp_path / 'new' / 'games'} --analyse --json")
    report = json.loads(out)
    saved = [Transcript.load(tmp_path / "new/games" / f"arena-0-0-{seat}.json") for seat in ("first", "second")]
    assert (status, [transcript.seat for transcript in saved]) == (0, list(Seat))
    assert sum(transcript.match.winner is transcript.seat for transcript in saved) == report["a"]["wins"]
    hands = [each.analyse(number + 1, opponent="careful") for each in saved for number in range(len(each.hands))]
    analysis, errors = report["analysis"], [made for hand in hands for made in hand.decisions if made.kind]
    assert analysis["points_lost_per_hand"] == pytest.approx(sum(hand.points_lost for hand in hands) / report["hands"])
    assert {kind: cost["errors"] for kind, cost in analysis["kinds"].items()} == Counter(made.kind for made in errors)
    assert [move["loss"] for move in analysis["worst"]] == sorted((made.played.loss for made in errors), reverse=True)[
        :10
    ]
    assert analysis["worst"][0]["loss"] in [option.loss for option in rank(Position.read(analysis["worst"][0]["line"]))]
    assert [name for name in (*analysis, *analysis["worst"][0]) if f"`{name}`" not in MANUAL] == []


def test_a_folder_that_cannot_be_made_is_refused_before_any_match(arena, tmp_path):
    (tmp_path / "taken").touch()
    status, out, err = arena(f"baseline baseline --save {tmp_path / 'taken'}")
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert "Can't make the folder" in err


def test_an_illegal_move_ends_the_contest_without_a_report(arena):
    status, out, err = arena(f"{BOTS}:throws_the_upcard baseline --json")
    assert (status, out) == (1, "")
    assert re.search(r"^gin-rummy arena: \S+ made an illegal move.*\n  match: arena-0-0", err, re.MULTILINE)


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
def test_ctrl_c_stops_the_workers_in_mid_thought(tmp_path):
    command = [*GIN_RUMMY, "arena", f"{BOTS}:hangs", "baseline", "--jobs", "2"]
    with subprocess.Popen(
        command,
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(ROOT)},
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        # A test run in the background ignores SIGINT, and would pass that on.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            wait_until(lambda: len(list(tmp_path.glob("thinking-*"))) == 2, "both workers to start")
            os.killpg(process.pid, signal.SIGINT)
            _, err = process.communicate(timeout=60)
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
    assert process.returncode == 130
    assert err.endswith("interrupted.\n")
    assert "Traceback" not in err
    assert not any(psutil.pid_exists(int(path.name.split("-")[1])) for path in tmp_path.glob("thinking-*"))


@pytest.fixture
def my_bot(tmp_path):
    """A folder with the manual's bot in it."""
    source = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)[0]
    assert len(source.splitlines()) <= 20
    (tmp_path / "my_bot.py").write_text(source, encoding="utf-8")
    return tmp_path


def run_manuals_command(place, folder, matches):
    command = re.findall(r"^gin-rummy (arena my_bot.*)$", MANUAL, re.MULTILINE)[place]
    arguments = [*GIN_RUMMY, *shlex.split(command), "--matches", str(matches), "--jobs", "2"]
    result = subprocess.run(arguments, cwd=folder, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_the_manuals_bot_plays_by_the_manuals_command(my_bot):
    assert re.match(r"my_bot:make won [1-9]\d\.0% of 10 matches against baseline", run_manuals_command(0, my_bot, 10))


@pytest.mark.slow
def test_the_manuals_bot_is_saved_and_analysed_and_plays_over_http(my_bot, server):
    assert re.search(r"points a hand by errors.*\n {8}1-careful-", run_manuals_command(1, my_bot, 4), re.DOTALL)
    environment = clean_environment(GIN_RUMMY_URL=server.url, no_proxy="127.0.0.1")
    reading, playing = (
        subprocess.check_output([sys.executable, "-c", source], cwd=my_bot, env=environment, text=True)
        for source in re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1:]
    )
    assert re.match(r"1 \d+\.\d+\n", reading)
    assert re.match(r"Winner: (you|opponent)", playing)


def test_the_manual_and_the_help_name_every_player_and_field(arena):
    report = json.loads(arena("baseline baseline --matches 2 --json")[1])
    assert [name for name in (*BUILT_IN, *report, *report["a"]) if f"`{name}`" not in MANUAL] == []
    unwrapped_help = "".join(arena("--help")[1].split())
    assert [name for name in BUILT_IN if name not in unwrapped_help] == []
