"""Browsers that go from test to test with their process and cache, but no cookies or storage."""

from collections import defaultdict
from urllib.parse import urljoin

from tests.browser.pages import CALM, TablePage, Visitors

# Most of Chromium's work goes on what few tests look at: the art, and the frames in which a new
# button guards against slips.
HASTE = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`
    use { display: none }
    :root { --felt-cloth: var(--felt) }
    .tile, .backs, .backs i { box-shadow: none !important; filter: none !important }
    .steady, .scrim, .sheet strong { animation: none }`);
  document.adoptedStyleSheets = [sheet];
  // An icon still on its way when the test ends is reported as an error.
  addEventListener("DOMContentLoaded", () =>
    document.querySelector("[rel=icon]")?.setAttribute("href", "data:,"));
}"""


class Regulars(Visitors):
    """Init scripts, routes and clocks would stay: a test that needs those takes a visitor."""

    def __init__(self, browser):
        super().__init__(browser)
        self._idle = defaultdict(list)
        self._lent = []

    def phone(self):
        return TablePage(self.lend("phone", **CALM))

    def lend(self, purpose, viewport, reduced_motion="reduce", **options):
        idle = self._idle[purpose, str(options)]
        if idle:
            page = idle.pop()
        else:
            page = self.new_page(viewport=viewport, **options)
            page.context.add_init_script(HASTE)
        self._lent.append((page, idle))
        page.set_viewport_size(viewport)
        page.emulate_media(reduced_motion=reduced_motion)
        return page

    def recall(self):
        while self._lent:
            page, idle = self._lent.pop()
            for other in set(page.context.pages) - {page}:
                other.close()
            storage = {"origin": urljoin(page.url, "/"), "storageTypes": "local_storage"}
            page.goto("about:blank")
            session = page.context.new_cdp_session(page)
            session.send("Storage.clearDataForOrigin", storage)
            session.detach()
            page.context.clear_cookies()
            idle.append(page)
        self.check()
