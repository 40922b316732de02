import os
import shutil
from pathlib import Path

HOW_TO_GET_CHROMIUM = (
    "No Chromium was found. Install it, run `python -m playwright install chromium`, "
    "or set GIN_RUMMY_TEST_BROWSER to its path."
)

# Chromium heeds only the last such list, so this one repeats what the tests need of Playwright's own.
_PLAYWRIGHT_DISABLES = "HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,MediaRouter,OptimizationHints,PaintHolding"
# A headless window would still start processes to draw its toolbar, at a second of CPU for each test.
_UNSEEN_TOOLBAR = "InitialWebUI,PreloadTopChromeWebUI,WebUIOmniboxAimPopup,WebUIOmniboxPopup,WebUIReloadButton"
FLAGS = [
    f"--disable-features={_PLAYWRIGHT_DISABLES},{_UNSEEN_TOOLBAR},SpareRendererForSitePerProcess",
    "--disable-gpu",
    # Loopback under another name is no secure context, like a server on a home network.
    "--host-resolver-rules=MAP gin-rummy.test 127.0.0.1",
]
# With no memory for pixels it lays out, animates and finds what is hit, but paints nothing, which halves a test's cost.
UNPAINTED = [*FLAGS, "--force-gpu-mem-available-mb=0"]


def find_chromium(playwright):
    if chosen := os.environ.get("GIN_RUMMY_TEST_BROWSER"):
        return chosen
    # The headless shell is the same engine without the browser around it, and a quarter cheaper to run.
    installed = map(shutil.which, ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"))
    candidates = (*installed, playwright.chromium.executable_path)
    return next((path for path in candidates if path and Path(path).exists()), None)


def find_whole_chromium(playwright):
    """The browser itself, as the headless shell has no notifications."""
    candidates = (
        *map(shutil.which, ("chromium", "chromium-browser", "google-chrome")),
        playwright.chromium.executable_path,
    )
    return next((path for path in candidates if path and Path(path).exists()), None)
