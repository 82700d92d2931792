"""Draw the web app's icons from the logo.

Usage: python tools/make_icons.py   (needs Chromium)
"""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

ART = Path(__file__).resolve().parents[1] / "static" / "art"
SIZES = (192, 512)
# A launcher may crop an icon to a circle of four fifths of its width.
STYLE = "body { margin: 0; background: #125c48 } svg { position: fixed; inset: 17%; width: 66% }"


def main() -> None:
    logo = (ART / "logo.svg").read_text(encoding="utf-8")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_content(f"<style>{STYLE}</style>{logo}")
        for size in SIZES:
            page.set_viewport_size({"width": size, "height": size})
            page.screenshot(path=ART / f"icon-{size}.png")


if __name__ == "__main__":
    main()
