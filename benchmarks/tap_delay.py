"""Measure how long a tap on the table takes to show, with Chromium's CPU throttled four times.

It plays practice hands by touch on its own `serve`. A tap's delay is its Event Timing duration:
from the finger's press or lift to the next frame shown, which Chromium rounds to 8 ms.
"""

import argparse
import shutil
import statistics
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

MANAGE = Path(__file__).resolve().parents[1] / "manage.py"
LIMIT_MS = 100
SHORTEST_MS = 16  # Chromium reports nothing quicker
OBSERVE = f"""() => {{
  window.delays = {{}};
  new PerformanceObserver((entries) => {{
    for (const {{ interactionId: tap, duration }} of entries.getEntries()) {{
      if (tap) delays[tap] = Math.max(delays[tap] ?? 0, duration);
    }}
  }}).observe({{ type: "event", durationThreshold: {SHORTEST_MS} }});
}}"""


def play(page: Page, taps: int) -> list[int]:
    page.evaluate(OBSERVE)
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
    buttons = page.locator(".claim.win, .claim.pass, .next button.primary:enabled:visible")
    tiles = page.locator(".concealed [data-discard]")
    for tap in range(taps):
        buttons.or_(tiles).first.wait_for()
        page.wait_for_timeout(500)  # a player's glance
        raised = tiles.and_(page.locator("[aria-pressed=true]"))
        next_tile = raised if raised.count() else tiles.nth(tap % max(tiles.count(), 1))
        (buttons.first if buttons.count() else next_tile).tap()
    page.wait_for_timeout(500)
    delays: list[int] = page.evaluate("Object.values(delays)")
    return sorted(delays + [SHORTEST_MS] * (taps - len(delays)))


def measure(url: str, taps: int) -> list[int]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(
            viewport={"width": 390, "height": 664}, has_touch=True, is_mobile=True, locale="zh-CN"
        )
        page.goto(f"{url}/?variant=hunan")
        page.get_by_role("button", name="人机练习").tap()
        page.locator(".compass").wait_for()
        return play(page, taps)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--taps", type=int, default=40)
    parser.add_argument("--port", default="8765")
    args = parser.parse_args()
    with TemporaryDirectory() as data:
        command = [sys.executable, str(MANAGE), "serve", "--data-dir", data, "--port", args.port]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:  # noqa: S603
            try:
                next(line for line in server.stdout or () if "Ctrl-C" in line)
                delays = measure(f"http://127.0.0.1:{args.port}", args.taps)
            finally:
                server.terminate()
    slow = sum(delay > LIMIT_MS for delay in delays)
    sys.stdout.write(
        f"{len(delays)} taps: median {statistics.median(delays):.0f} ms, slowest {delays[-1]} ms, "
        f"{slow} over {LIMIT_MS} ms\n"
    )
    return int(slow > 0)


if __name__ == "__main__":
    sys.exit(main())
