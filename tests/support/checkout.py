"""A copy of the game whose page a test can change under a running server, as a new release would."""

import shutil
from pathlib import Path

import gin_rummy
from gin_rummy.api.static import page_folder


def copy_checkout(folder):
    """Returns the folder to run the server in, and the page's. Only the runtime's files keep their compressed twins."""
    shutil.copytree(Path(gin_rummy.__file__).parent, folder / "backend/gin_rummy")
    stale = shutil.ignore_patterns("*.gz", "*.html.br", "*.js.br")
    return folder / "backend", shutil.copytree(page_folder(), folder / "frontend/dist", ignore=stale)
