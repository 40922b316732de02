"""The examples in the docs, run as they are written."""

import doctest
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.server import clean_environment

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def run_example(language, interpreter, server, place=0):
    examples = re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs/api.md").read_text(encoding="utf-8"), re.DOTALL)
    env = clean_environment(GIN_RUMMY_URL=server.url, no_proxy="127.0.0.1")
    return subprocess.check_output([*interpreter, "-c", examples[place]], env=env, text=True)


@pytest.mark.parametrize("page", ["engine.md", "coach.md"])
def test_the_library_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, attempted = doctest.testfile(str(ROOT / "docs" / page), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 0) == (0, True)


@pytest.mark.skipif(not (shutil.which("curl") and shutil.which("jq")), reason="curl or jq is missing: install both")
def test_the_curl_walk_through(server):
    dealt, *moves = map(json.loads, run_example("sh", ["bash", "-e", "-o", "pipefail"], server).splitlines())
    assert len(dealt["cards"]) == 10
    assert [move["seat"] for move in moves] == ["you", "you", "opponent", "opponent"]


@pytest.mark.parametrize("place", [0, 1], ids=["against the computer", "against each other"])
@pytest.mark.slow
def test_the_httpx_bots(server, place):
    assert re.match(r"Winner: (you|opponent) .*\b1\d\d\b", run_example("python", [sys.executable], server, place))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", page.read_text(encoding="utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
