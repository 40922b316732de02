"""Release 1, from the repository's history."""

import io
import subprocess
import tarfile
from pathlib import Path

RELEASE_1 = "fc3ef9e"
WEIGHTS = "backend/gin_rummy/opponents/master/weights.npz"


def unpack_release_1(folder):
    """Write its `backend/` into the folder."""
    archive = subprocess.check_output(["git", "archive", RELEASE_1, "backend"], cwd=Path(__file__).parents[2])
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
