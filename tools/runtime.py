"""Gather what plays a match in a browser into frontend/generated/python: Pyodide, its wheels and the game's own code.

Each file is named by its content, so that a new release changes only what it must. `files.json` lists them.
"""

import base64
import hashlib
import io
import json
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
GATHERED = ROOT / "frontend/generated/python"
_PYODIDE = ROOT / "frontend/node_modules/pyodide"
_WHEELS = Path(__file__).with_name("runtime-wheels.txt")
_PLATFORM = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")
_SERVER_ONLY = {"api", "arena", "cli", "play", "rl", "store"}
_NEVER_RUN = re.compile(r"/tests/|_tests\.|\.(a|c|h|pxd|pyi)$|^numpy/(f2py|testing)/|^pydantic/v1/")
_PYODIDE_NOTICE = """
## Pyodide and Python (downloaded for offline play)

Pyodide is under the Mozilla Public License 2.0: https://github.com/pyodide/pyodide/blob/main/LICENSE
The Python in it is under the PSF License: https://docs.python.org/3/license.html
"""

_Listing = dict[str, str | int]


def game_files() -> list[Path]:
    package = ROOT / "backend/gin_rummy"
    files = [path for path in sorted(package.rglob("*")) if path.suffix in (".py", ".npz")]
    return [path for path in files if path.relative_to(package).parts[0] not in _SERVER_ONLY]


def gather() -> None:
    (GATHERED / "files.json").unlink(missing_ok=True)
    files = _borrowed()
    shutil.rmtree(GATHERED / "game", ignore_errors=True)
    for name, suffix in (("code", ".py"), ("weights", ".npz")):
        paths = [path for path in game_files() if path.suffix == suffix]
        archive = _archive((path.relative_to(ROOT / "backend").as_posix(), path.read_bytes()) for path in paths)
        files.append(_publish(f"game/{name}-{_digest(archive)}.zip", archive))
    (GATHERED / "files.json").write_text(json.dumps(files))


def _borrowed() -> list[_Listing]:
    """Fetched only when a pin changes."""
    pins = _digest(b"".join(path.read_bytes() for path in (_WHEELS, _PYODIDE / "package.json", Path(__file__))))
    listed = GATHERED / f"borrowed-{pins}.json"
    if not listed.exists():
        shutil.rmtree(GATHERED, ignore_errors=True)
        listed_files = [*_pyodide(), *_wheels()]
        listed.write_text(json.dumps(listed_files))
    return list(json.loads(listed.read_text()))


def _pyodide() -> Iterator[_Listing]:
    contents = {name: (_PYODIDE / name).read_bytes() for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")}
    contents["python_stdlib.zip"] = _archive(_members(_PYODIDE / "python_stdlib.zip"))
    contents["pyodide-lock.json"] = (_PYODIDE / "pyodide-lock.json").read_bytes()
    folder = f"pyodide-{_digest(b''.join(contents.values()))}"
    return (_publish(f"{folder}/{name}", content) for name, content in contents.items())


def _wheels() -> Iterator[_Listing]:
    licences = _PYODIDE_NOTICE
    with tempfile.TemporaryDirectory() as folder:
        download = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check", "--no-deps"]
        subprocess.run([*download, "--only-binary=:all:", *_PLATFORM, "-r", _WHEELS, "-d", folder], check=True)
        for wheel in sorted(Path(folder).iterdir()):
            name = wheel.name.split("-")[0]
            members = [(path, content) for path, content in _members(wheel) if not _NEVER_RUN.search(path)]
            terms = (content.decode() for path, content in members if ".dist-info/licenses/" in path)
            licences += f"\n## {name} (downloaded for offline play)\n\n" + "\n".join(terms)
            archive = _archive(members)
            yield _publish(f"wheels/{name}-{_digest(archive)}.zip", archive)
    (GATHERED / "licenses.txt").write_text(licences, encoding="utf-8")


def _members(path: Path) -> list[tuple[str, bytes]]:
    with zipfile.ZipFile(path) as archive:
        return [(name, archive.read(name)) for name in archive.namelist()]


def _archive(members: Iterable[tuple[str, bytes]]) -> bytes:
    """Not compressed, as the build's Brotli does better on the whole, and a browser then has nothing to inflate."""
    written = io.BytesIO()
    with zipfile.ZipFile(written, "w") as archive:
        for name, content in members:
            archive.writestr(zipfile.ZipInfo(name), content)
    return written.getvalue()


def _publish(name: str, content: bytes) -> _Listing:
    (GATHERED / name).parent.mkdir(parents=True, exist_ok=True)
    (GATHERED / name).write_bytes(content)
    return {
        "url": f"python/{name}",
        "integrity": f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}",
        "bytes": len(content),
    }


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:10]


if __name__ == "__main__":
    try:
        gather()
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(str(error))
