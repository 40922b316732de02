import os
import shutil
from pathlib import Path

HOW_TO_GET_CHROMIUM = (
    "No Chromium was found. Install it, run `python -m playwright install chromium`, "
    "or set GIN_RUMMY_TEST_BROWSER to its path."
)


def find_chromium(playwright):
    if chosen := os.environ.get("GIN_RUMMY_TEST_BROWSER"):
        return chosen
    installed = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    candidates = (*installed, playwright.chromium.executable_path)
    return next((path for path in candidates if path and Path(path).exists()), None)
