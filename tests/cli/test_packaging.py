"""The game as others install it."""

import json
import re
import shutil
import subprocess
import sys
import tarfile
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


def assert_serves_and_plays(programs, folder, env):
    options = {"command": [programs / "gin-rummy"], "cwd": folder, "env": {"PATH": env["PATH"], "PYTHONPATH": ""}}
    with Server(f"sqlite:///{folder}/game.sqlite3", **options) as server:
        for path in ("/", "/sw.js", "/licenses.txt", "/docs", "/docs/start.js", "/docs/swagger-ui-bundle.js"):
            assert httpx.get(server.url + path, trust_env=False).status_code == 200, path
        wasm = re.search(r"python/[\w-]+/pyodide.asm.wasm", httpx.get(f"{server.url}/sw.js", trust_env=False).text)[0]
        assert (
            httpx.head(f"{server.url}/{wasm}", trust_env=False, timeout=60).headers["content-type"]
            == "application/wasm"
        )
        player = Player(server.url)
        match = player.finish_hand(player.start("master", number=1))
        assert player.get(f"/matches/{match['id']}/hands/1/analysis")["decisions"]


def without_node(folder):
    """An environment like that of a machine with only Python, make and git."""
    folder.mkdir()
    for program in ("env", "git", "make", "sh", "touch", "uname"):
        (folder / program).symlink_to(shutil.which(program))
    environment = clean_environment(PATH=str(folder))
    environment.pop("PYTHONPATH", None)
    return environment


@pytest.mark.slow
def test_it_plays_from_a_wheel_made_of_the_sdist_and_from_a_git_url(tmp_path):
    programs = tmp_path / "venv/bin"
    run(sys.executable, "-m", "venv", programs.parent)
    install = [programs / "pip", "install", "--no-compile", "--constraint", ROOT / "tools/constraints.txt"]
    bare = without_node(tmp_path / "bin")

    run(sys.executable, "-m", "build", "--outdir", tmp_path, ROOT)
    with tarfile.open(next(tmp_path.glob("*.tar.gz"))) as sdist:
        assert not [name for name in sdist.getnames() if re.search("/(node_modules|dist)/", name)]
    run(*install, next(tmp_path.glob("*.whl")), env=bare)
    assert_serves_and_plays(programs, tmp_path, bare)

    run(programs / "pip", "uninstall", "--yes", "gin-rummy", env=bare)
    run(*install, f"git+{ROOT.as_uri()}", env=bare)
    assert_serves_and_plays(programs, tmp_path, bare)


@pytest.fixture
def checkout(tmp_path):
    """A copy of all that the page is built from, and of what was built."""
    for folder in ("frontend", "tools", "backend/gin_rummy"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("node_modules"))
    (tmp_path / "frontend/node_modules").symlink_to(ROOT / "frontend/node_modules")
    return tmp_path


@pytest.mark.slow
def test_the_page_is_rebuilt_only_when_its_source_changes_and_a_failure_names_the_file(checkout):
    frontend, build = checkout / "frontend", [sys.executable, checkout / "tools/page.py"]
    built, edited = frontend / "dist/index.html", frontend / "src/data/index.js"

    before = built.stat().st_mtime_ns
    run(*build)
    assert built.stat().st_mtime_ns == before

    source = edited.read_text()
    edited.write_text(f"{source}const = ;")
    failed = subprocess.run(build, capture_output=True, text=True)
    assert failed.returncode == 1
    assert "doesn't build" in failed.stderr
    assert "src/data/index.js" in failed.stderr

    edited.write_text(f"{source}document.title = 'Edited';")
    run(*build)
    assert any("Edited" in script.read_text() for script in frontend.glob("dist/assets/*.js"))


@pytest.mark.slow
def test_the_page_is_built_with_a_warning_when_python_for_the_browser_cannot_be_fetched(checkout):
    for made in ("frontend/generated/python", "frontend/dist"):
        shutil.rmtree(checkout / made)
    no_packages = clean_environment(PIP_NO_INDEX="1", PIP_FIND_LINKS=str(checkout))
    done = subprocess.run([sys.executable, checkout / "tools/page.py"], capture_output=True, text=True, env=no_packages)
    assert done.returncode == 0, done.stderr
    assert "there is no offline play" in done.stderr
    assert (checkout / "frontend/dist/index.html").is_file()
    assert "pyodide" not in (checkout / "frontend/dist/sw.js").read_text()


@pytest.mark.slow
def test_the_compose_file_is_valid():
    for compose in (["docker", "compose"], ["docker-compose"]):
        if shutil.which(compose[0]) and subprocess.run([*compose, "version"], capture_output=True).returncode == 0:
            assert sorted(run(*compose, "config", "--services", cwd=ROOT).split()) == ["app", "backups", "database"]
            return
    pytest.skip("Docker Compose is missing: `apt install docker-compose` (no engine is needed)")


def test_the_images_health_check_follows_the_server(server):
    dockerfile = (ROOT / "backend/Dockerfile").read_text()
    _, *arguments = json.loads(re.search(r"HEALTHCHECK .*?CMD (\[.*?\])\n", dockerfile, re.DOTALL)[1])

    def status(port):
        env = clean_environment(GIN_RUMMY_PORT=str(port))
        return subprocess.run([sys.executable, *arguments], env=env, capture_output=True).returncode

    assert (status(server.port), status(free_port())) == (0, 1)
