"""The game as others install it."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.support.client import Player
from tests.support.server import Server, clean_environment, free_port

ROOT = Path(__file__).parents[2]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **{"env": clean_environment(), **options})
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def assert_serves_and_plays(programs, folder):
    with Server(f"sqlite:///{folder}/game.sqlite3", command=[programs / "gin-rummy"], cwd=folder) as server:
        for path in ("/", "/sw.js", "/licenses.txt", "/docs", "/docs/start.js", "/docs/swagger-ui-bundle.js"):
            assert httpx.get(server.url + path, trust_env=False).status_code == 200, path
        player = Player(server.url)
        match = player.finish_hand(player.start("master", number=1))
        assert player.get(f"/matches/{match['id']}/hands/1/analysis")["decisions"]


@pytest.mark.slow
def test_it_plays_from_a_wheel_and_from_a_git_url(tmp_path):
    programs = tmp_path / "venv/bin"
    run(sys.executable, "-m", "venv", programs.parent)
    install = [programs / "pip", "install", "--no-compile", "--constraint", ROOT / "tools/constraints.txt"]

    run(sys.executable, "-m", "build", "--outdir", tmp_path, ROOT)
    run(*install, next(tmp_path.glob("*.whl")))
    assert_serves_and_plays(programs, tmp_path)

    run(programs / "pip", "uninstall", "--yes", "gin-rummy")
    run(*install, f"git+{ROOT.as_uri()}")
    assert_serves_and_plays(programs, tmp_path)


def test_the_compose_file_is_valid():
    for compose in (["docker", "compose"], ["docker-compose"]):
        if shutil.which(compose[0]) and subprocess.run([*compose, "version"], capture_output=True).returncode == 0:
            assert sorted(run(*compose, "config", "--services", cwd=ROOT).split()) == ["app", "database"]
            return
    pytest.skip("Docker Compose is missing: `apt install docker-compose` (no engine is needed)")


def test_the_images_health_check_follows_the_server(server):
    dockerfile = (ROOT / "backend/Dockerfile").read_text()
    _, *arguments = json.loads(re.search(r"HEALTHCHECK .*?CMD (\[.*?\])\n", dockerfile, re.DOTALL)[1])

    def status(port):
        env = clean_environment(GIN_RUMMY_PORT=str(port))
        return subprocess.run([sys.executable, *arguments], env=env, capture_output=True).returncode

    assert (status(server.port), status(free_port())) == (0, 1)
