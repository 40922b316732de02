"""Build the page into frontend/dist, if its source has changed: `python tools/page.py`."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

FRONTEND = Path(__file__).resolve().parents[1] / "frontend"
BUILT = FRONTEND / "dist"
_NOT_SOURCE = {"dist", "generated", "node_modules"}
_BUILT_FROM = BUILT / ".built-from"
_INSTALLED_FROM = FRONTEND / "node_modules" / ".installed-from"


class BuildFailed(Exception):
    pass


def has_fit_node() -> bool:
    """Whether the PATH has npm, and a Node.js that Vite runs on."""
    node = shutil.which("node")
    if not node or not shutil.which("npm"):
        return False
    printed = subprocess.run([node, "--version"], capture_output=True, text=True).stdout
    version = tuple(map(int, re.findall(r"\d+", printed)))
    return (20, 19) <= version < (21,) or version >= (22, 12)


def is_stale() -> bool:
    return _read(_BUILT_FROM) != _digest(_sources())


def build() -> None:
    if not is_stale():
        return
    if not has_fit_node():
        raise BuildFailed("Building the page needs Node.js 20.19 or later, with npm. `make page` fetches one.")
    source = _digest(_sources())
    install()
    _npm("The page's source doesn't build", "run", "build")
    _BUILT_FROM.write_text(source)


def install(*, checkers: bool = False) -> None:
    """Installs the locked packages, unless they are there. `checkers` adds those that only lints and tests need."""
    lock = _digest([FRONTEND / "package-lock.json"])
    wanted = f"{lock} checkers" if checkers else lock
    if not _read(_INSTALLED_FROM).startswith(wanted):
        which = "--include=dev" if checkers else "--omit=dev"
        _npm("The page's packages couldn't be installed", "ci", which, "--ignore-scripts", "--no-audit", "--no-fund")
        _INSTALLED_FROM.write_text(wanted)


def _npm(failure: str, *arguments: str) -> None:
    command = [shutil.which("npm") or "npm", *arguments]
    environment = os.environ | {"NODE_ENV": "production", "NO_COLOR": "1"}
    done = subprocess.run(
        command, cwd=FRONTEND, env=environment, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        raise BuildFailed(f"{failure}. `npm {' '.join(arguments)}` said:\n{done.stdout}{done.stderr}")


def _sources() -> list[Path]:
    tops = [path for path in FRONTEND.iterdir() if path.name not in _NOT_SOURCE]
    return sorted(path for top in tops for path in (top, *top.rglob("*")) if path.is_file())


def _digest(files: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for file in files:
        digest.update(file.relative_to(FRONTEND.parent).as_posix().encode() + file.read_bytes())
    return digest.hexdigest()


def _read(stamp: Path) -> str:
    return stamp.read_text() if stamp.exists() else ""


if __name__ == "__main__":
    try:
        if "--stale" in sys.argv:
            sys.exit(not is_stale())
        if "--checkers" in sys.argv:
            install(checkers=True)
        build()
    except BuildFailed as failure:
        sys.exit(str(failure))
