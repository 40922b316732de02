"""Render the app's PNG icons from frontend/public/icons/icon.svg: `python tools/icons.py`."""

import io
import shutil
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright

ICONS = Path(__file__).resolve().parent.parent / "frontend" / "public" / "icons"
PALETTE_SIZE = 32

# A launcher crops a maskable icon to its own shape, and spares only a circle of 80% of the width.
MASKABLE_STYLE = "#felt { rx: 0 } #fan { transform: scale(0.8) }"


def render(page: Page, name: str, size: int, style: str = "") -> None:
    drawing = (ICONS / "icon.svg").read_text(encoding="utf-8")
    page.set_viewport_size({"width": size, "height": size})
    page.set_content(f"<style>body {{ margin: 0 }} svg {{ display: block }} {style}</style>{drawing}")
    image = Image.open(io.BytesIO(page.screenshot(omit_background=True)))
    image.quantize(PALETTE_SIZE, method=Image.Quantize.FASTOCTREE).save(ICONS / name, optimize=True)


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page()
        render(page, "icon-192.png", 192)
        render(page, "icon-512.png", 512)
        render(page, "icon-maskable-512.png", 512, MASKABLE_STYLE)
        browser.close()


if __name__ == "__main__":
    main()
